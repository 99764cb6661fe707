package io.riskdiag.cli.diagnose;

import io.riskdiag.cli.Logging;
import io.riskdiag.cli.Table;
import io.riskdiag.console.rows.FolderRows;
import io.riskdiag.core.Words;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.job.config.JobConfig;
import io.riskdiag.job.config.SettingOptions;
import io.riskdiag.job.source.file.InputFile;
import io.riskdiag.model.Tier;
import io.riskdiag.model.json.Json;
import io.riskdiag.model.row.Decision;
import io.riskdiag.model.row.Finding;
import io.riskdiag.model.row.RowKind;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.apache.flink.util.FileUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/**
 * The results in the input answer the decisions that were really made, and no others. So both runs
 * take every decision to succeed at once, and differ in nothing but the settings.
 */
@Command(
    name = "backtest",
    description =
        "Shows which merchants would migrate, or no longer would, under changed settings.")
public final class BacktestCommand implements Callable<Integer> {
  private static final int MOVES_SHOWN = 3;

  enum Change {
    WOULD_MIGRATE,
    NO_LONGER,
    DIFFERENTLY
  }

  record Move(
      Instant at,
      Tier fromTier,
      Tier toTier,
      Decision.Trigger trigger,
      @Nullable List<Finding.Code> causes) {
    @Override
    public String toString() {
      return toTier + " at " + at + (causes == null ? "" : " " + causes);
    }
  }

  record Difference(String merchantId, Change change, List<Move> before, List<Move> after) {}

  @Spec private CommandSpec spec;
  @Mixin private SettingOptions options;
  @Mixin private FileRun.Input input;

  @Option(
      names = "--against",
      paramLabel = "NEW.yaml",
      required = true,
      description = "The changed settings. What it leaves out stays as it is.")
  private Path against;

  @Option(names = "--json", description = "One JSON object for each merchant that differs.")
  private boolean json;

  @Override
  public Integer call() throws Exception {
    Logging.silent();
    JobConfig present = options.load();
    JobConfig changed = options.loadUnder(against);
    for (String name : input.names) {
      if (InputFile.of(name).size() < 0) {
        throw new ParameterException(
            spec.commandLine(),
            name + " can be read only once, and a backtest reads twice; save it to a file");
      }
    }
    Map<String, List<Move>> before = moves(present);
    Map<String, List<Move>> after = moves(changed);
    Set<String> merchants = new TreeSet<>(before.keySet());
    merchants.addAll(after.keySet());
    List<Difference> differences = new ArrayList<>();
    for (String id : merchants) {
      List<Move> was = before.getOrDefault(id, List.of());
      List<Move> is = after.getOrDefault(id, List.of());
      if (!was.equals(is)) {
        differences.add(
            new Difference(
                id,
                was.isEmpty()
                    ? Change.WOULD_MIGRATE
                    : is.isEmpty() ? Change.NO_LONGER : Change.DIFFERENTLY,
                was,
                is));
      }
    }
    differences.sort(Comparator.comparing(Difference::change));
    print(differences, merchants.size() - differences.size());
    return 0;
  }

  private Map<String, List<Move>> moves(JobConfig config) throws Exception {
    Path folder = Files.createTempDirectory("riskdiag-backtest-");
    try {
      FileRun.of(
          new JobConfig(
              config.settings().with(Map.of(Keys.CONFIRMATION.key(), "none")), config.flink()),
          input,
          folder,
          spec.commandLine());
      Map<String, List<Move>> moves = new HashMap<>();
      new FolderRows(folder)
          .each(
              RowKind.DECISIONS,
              null,
              row -> {
                if (row instanceof Decision decision
                    && decision.status() == Decision.Status.MIGRATED
                    && decision.trigger() != Decision.Trigger.COMMAND) {
                  moves
                      .computeIfAbsent(decision.merchantId(), id -> new ArrayList<>())
                      .add(
                          new Move(
                              decision.decidedAt(),
                              decision.fromTier(),
                              decision.toTier(),
                              decision.trigger(),
                              decision.causes()));
                }
              });
      return moves;
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  private void print(List<Difference> differences, int same) {
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      differences.forEach(difference -> out.println(Json.of(difference)));
      return;
    }
    ToLongFunction<Change> count =
        change -> differences.stream().filter(difference -> difference.change == change).count();
    out.println(
        Words.count(count.applyAsLong(Change.WOULD_MIGRATE), "merchant")
            + " would newly migrate, "
            + count.applyAsLong(Change.NO_LONGER)
            + " no longer would, "
            + count.applyAsLong(Change.DIFFERENTLY)
            + " would move differently, and "
            + same
            + " as before.");
    Table table = new Table("merchant", "change", "present settings", "new settings");
    differences.forEach(
        difference ->
            table.add(
                difference.merchantId,
                difference.change,
                describe(difference.before),
                describe(difference.after)));
    table.print(out);
  }

  private static String describe(List<Move> moves) {
    return moves.isEmpty()
        ? "stays"
        : moves.stream().limit(MOVES_SHOWN).map(Move::toString).collect(Collectors.joining(", "))
            + (moves.size() > MOVES_SHOWN ? ", ..." : "");
  }
}
