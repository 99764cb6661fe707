package io.riskdiag.cli.operate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.riskdiag.cli.Logging;
import io.riskdiag.cli.Table;
import io.riskdiag.console.rows.RuleHistory;
import io.riskdiag.core.Words;
import io.riskdiag.core.rules.RuleReader;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.SettingException;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.JobTopics;
import io.riskdiag.job.KafkaCluster;
import io.riskdiag.job.config.SettingOptions;
import io.riskdiag.model.RuleChange;
import io.riskdiag.model.json.Json;
import io.riskdiag.model.parse.RuleParser;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "rules",
    description = "Changes thresholds while the job runs, and lists the changes.")
public final class RulesCommand {
  enum State {
    IN_FORCE,
    UPCOMING,
    REPLACED,
    INVALID
  }

  /** An invalid change has only its state and its problem. */
  record Listed(
      State state, @Nullable @JsonUnwrapped RuleChange change, @Nullable String problem) {}

  @Spec private CommandSpec spec;

  @Command(
      name = "set",
      description =
          "Checks a change and sends it. It replaces the change before it as a whole; with no setting, it undoes that.")
  void set(
      @Mixin SettingOptions options,
      @Option(
              names = "--name",
              paramLabel = "VERSION",
              description = "The rulesVersion of the rows. Default: the time.")
          @Nullable String version,
      @Option(names = "--merchant", paramLabel = "ID", description = "Default: the whole fleet.")
          @Nullable String merchantId,
      @Option(
              names = "--effective-at",
              paramLabel = "TIME",
              description = "In event time. Default: now.")
          @Nullable String effectiveAt,
      @Parameters(
              paramLabel = "key=value",
              arity = "0..*",
              description = "Of rules.*, fleet.* and migration.*.")
          @Nullable Map<String, String> changes)
      throws Exception {
    Logging.quiet();
    Settings settings = options.load().settings();
    if (merchantId != null && merchantId.isBlank()) {
      throw new SettingException(
          "--merchant is empty; leave it out to change the whole fleet's rules");
    }
    String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    byte[] message =
        Json.of(
                Map.of(
                    "version",
                    Objects.requireNonNullElse(version, now),
                    "effectiveAt",
                    Objects.requireNonNullElse(effectiveAt, now),
                    "merchantId",
                    Objects.requireNonNullElse(merchantId, ""),
                    "settings",
                    Objects.requireNonNullElse(changes, Map.of())))
            .getBytes(UTF_8);
    RuleParser.Result result = new RuleReader(settings).read(message);
    RuleChange change = result.change();
    if (change == null) {
      throw new SettingException(requireNonNull(result.fault()).message());
    }
    try (KafkaCluster kafka = KafkaCluster.output(settings)) {
      kafka.id();
      JobTopics.createRules(settings, kafka);
      try (KafkaProducer<byte[], byte[]> producer = kafka.access().producer(Map.of())) {
        producer
            .send(
                new ProducerRecord<>(
                    settings.get(Keys.RULES_TOPIC), 0, null, Json.of(change).getBytes(UTF_8)))
            .get();
      }
    }
    spec.commandLine()
        .getOut()
        .println(
            Words.printable(
                "Sent "
                    + change.version()
                    + " for "
                    + Objects.requireNonNullElse(change.merchantId(), "the fleet")
                    + ". It applies to windows that end at or after "
                    + change.effectiveAt()
                    + "."));
  }

  @Command(name = "list", description = "Lists every change, and whether it is in force now.")
  void list(
      @Mixin SettingOptions options,
      @Option(names = "--json", description = "One JSON object a line.") boolean json)
      throws Exception {
    Logging.quiet();
    Settings settings = options.load().settings();
    try (KafkaCluster kafka = KafkaCluster.output(settings)) {
      kafka.id();
    }
    RuleHistory history = RuleHistory.read(settings);
    Instant now = Instant.now();
    Set<RuleChange> kept =
        new HashSet<>(history.book().keepFrom(settings.slides().atOrAfter(now.toEpochMilli())));
    Table table = new Table("state", "version", "effective at", "for", "settings");
    for (RuleParser.Result result : history.results()) {
      RuleChange change = result.change();
      String problem = result.fault() == null ? null : result.fault().message();
      State state =
          change == null
              ? State.INVALID
              : !kept.contains(change)
                  ? State.REPLACED
                  : change.effectiveAt().isAfter(now) ? State.UPCOMING : State.IN_FORCE;
      if (json) {
        spec.commandLine().getOut().println(Json.of(new Listed(state, change, problem)));
      } else if (change == null) {
        table.add(state, null, null, null, problem);
      } else {
        table.add(
            state,
            change.version(),
            change.effectiveAt(),
            Objects.requireNonNullElse(change.merchantId(), "the fleet"),
            change.settings().entrySet().stream()
                .map(Object::toString)
                .collect(Collectors.joining(" ")));
      }
    }
    if (!json && history.results().isEmpty()) {
      spec.commandLine().getOut().println("There is no rule change; the job follows its settings.");
    }
    table.print(spec.commandLine().getOut());
  }
}
