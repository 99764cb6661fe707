package io.riskdiag.cli.operate;

import io.riskdiag.cli.Logging;
import io.riskdiag.cli.Tables;
import io.riskdiag.console.rows.TopicRows;
import io.riskdiag.core.settings.Setting;
import io.riskdiag.core.settings.ValueType;
import io.riskdiag.job.config.SettingOptions;
import io.riskdiag.model.json.Json;
import io.riskdiag.model.row.Diagnosis;
import io.riskdiag.model.row.Finding;
import io.riskdiag.model.row.Row;
import io.riskdiag.model.row.RowKind;
import io.riskdiag.model.row.Severity;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "tail",
    description = "Prints diagnoses and decisions as they are committed, until Ctrl-C.")
public final class TailCommand implements Callable<Integer> {
  private static final Setting<Duration> SINCE =
      new Setting<>("--since", "", ValueType.POSITIVE_DURATION, "");

  @Spec private CommandSpec spec;
  @Mixin private SettingOptions options;

  @Option(names = "--merchant", paramLabel = "ID", description = "Only these merchants.")
  private Set<String> merchants = new HashSet<>();

  @Option(
      names = "--status",
      split = ",",
      paramLabel = "STATUS",
      description = "Only diagnoses of these: ${COMPLETION-CANDIDATES}.")
  private Set<Severity> statuses = new HashSet<>();

  @Option(
      names = "--finding",
      split = ",",
      paramLabel = "CODE",
      description = "Only diagnoses with one of these: ${COMPLETION-CANDIDATES}.")
  private Set<Finding.Code> codes = new HashSet<>();

  @Option(
      names = "--changes",
      description =
          "Only diagnoses whose findings or their severities differ from the merchant's last.")
  private boolean changes;

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description = "Begins with the rows written this long ago, such as 10min.")
  private @Nullable String since;

  @Option(names = "--no-follow", description = "Stops at the present end.")
  private boolean stops;

  @Option(names = "--json", description = "The rows as they are in the topics.")
  private boolean json;

  /** Of the merchants that have findings. */
  private final Map<String, List<String>> lastFindings = new HashMap<>();

  @Override
  public Integer call() throws Exception {
    Logging.quiet();
    Duration back = since == null ? null : SINCE.parse(since);
    TopicRows rows = new TopicRows(options.load().settings());
    PrintWriter out = spec.commandLine().getOut();
    Consumer<Row> print =
        row -> {
          if (isWanted(row)) {
            out.println(json ? Json.of(row) : Tables.line(row));
          }
        };
    try (TopicRows.Follower follower = rows.follow(RowKind.DIAGNOSES, RowKind.DECISIONS)) {
      if (back != null) {
        follower.since(Instant.now().minus(back));
      }
      follower.toEnd(print);
      // A closed pipe, as after head, ends it too.
      while (!stops && !out.checkError()) {
        follower.poll(Duration.ofMillis(500), print);
      }
    }
    return 0;
  }

  private boolean isWanted(Row row) {
    if (!merchants.isEmpty() && !merchants.contains(row.key())) {
      return false;
    }
    if (!(row instanceof Diagnosis diagnosis)) {
      return statuses.isEmpty() && codes.isEmpty();
    }
    return (!changes || hasChanged(diagnosis))
        && (statuses.isEmpty() || statuses.contains(diagnosis.status()))
        && (codes.isEmpty()
            || diagnosis.findings().stream().anyMatch(finding -> codes.contains(finding.code())));
  }

  private boolean hasChanged(Diagnosis diagnosis) {
    List<String> now =
        diagnosis.findings().stream()
            .map(finding -> finding.code() + " " + finding.severity())
            .toList();
    List<String> before =
        now.isEmpty()
            ? lastFindings.remove(diagnosis.merchantId())
            : lastFindings.put(diagnosis.merchantId(), now);
    return !now.equals(Objects.requireNonNullElse(before, List.of()));
  }
}
