package io.riskdiag.cli.operate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.riskdiag.cli.Logging;
import io.riskdiag.cli.Tables;
import io.riskdiag.console.rows.TopicRows;
import io.riskdiag.core.Words;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Setting;
import io.riskdiag.core.settings.SettingException;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.core.settings.ValueType;
import io.riskdiag.job.Failure;
import io.riskdiag.job.StreamJob;
import io.riskdiag.job.config.SettingOptions;
import io.riskdiag.job.source.Reading;
import io.riskdiag.job.source.stream.InputBroker;
import io.riskdiag.model.Instruction;
import io.riskdiag.model.Tier;
import io.riskdiag.model.json.EventFields;
import io.riskdiag.model.json.Json;
import io.riskdiag.model.parse.Parsed;
import io.riskdiag.model.row.Decision;
import io.riskdiag.model.row.Row;
import io.riskdiag.model.row.RowKind;
import io.riskdiag.model.row.Standing;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "merchant",
    description = "Sends an operator's command for one merchant to the input topic.")
public final class MerchantCommand {
  private static final Setting<Duration> WAIT =
      new Setting<>("--wait", "", ValueType.POSITIVE_DURATION, "");

  static final class Order {
    @Mixin SettingOptions options;

    @Parameters(index = "0", paramLabel = "MERCHANT")
    String merchantId;

    @Option(
        names = "--operator",
        paramLabel = "NAME",
        description = "For the audit trail. Default: the user's login.")
    String operator = System.getProperty("user.name");

    @Option(names = "--note", paramLabel = "TEXT", description = "The reason, for the audit trail.")
    @Nullable String note;

    @Option(
        names = "--id",
        paramLabel = "ID",
        description = "Of the command. A script that retries gives the same one again.")
    String commandId = UUID.randomUUID().toString();

    @Option(
        names = "--wait",
        paramLabel = "TIME",
        arity = "0..1",
        fallbackValue = "15min",
        description =
            "Waits for the outcome, 15min by default. Exits 1 if there is none or it failed.")
    @Nullable String wait;

    @Option(
        names = "--json",
        description = "Prints the command, and then the rows of its outcome, as JSON.")
    boolean json;
  }

  @Spec private CommandSpec spec;

  @Command(name = "hold", description = "Suppresses automatic decisions until a release.")
  void hold(@Mixin Order order) throws Exception {
    send(order, Instruction.Action.HOLD, null);
  }

  @Command(name = "release", description = "Lifts a hold.")
  void release(@Mixin Order order) throws Exception {
    send(order, Instruction.Action.RELEASE, null);
  }

  @Command(name = "migrate", description = "Moves the merchant to a tier, which becomes its floor.")
  void migrate(
      @Mixin Order order,
      @Parameters(index = "1", paramLabel = "TIER", description = "${COMPLETION-CANDIDATES}.")
          Tier tier)
      throws Exception {
    send(order, Instruction.Action.MIGRATE, tier);
  }

  private void send(Order order, Instruction.Action action, @Nullable Tier tier) throws Exception {
    Logging.quiet();
    Settings settings = order.options.load().settings();
    Duration wait = order.wait == null ? null : WAIT.parse(order.wait);
    long nowMs = System.currentTimeMillis();
    String json =
        Json.of(
            EventFields.of(
                new Instruction.MigrationCommand(
                    order.merchantId,
                    nowMs,
                    order.commandId,
                    action,
                    tier,
                    order.operator,
                    order.note)));
    byte[] message = json.getBytes(UTF_8);
    // As the job will read it, which also takes the spaces off the ids.
    Parsed parsed = Reading.parser(settings).parse(message, 0, message.length, nowMs);
    if (!(parsed.event() instanceof Instruction.MigrationCommand command)) {
      throw new SettingException(
          "the job would not take this command: "
              + (parsed.fault() == null
                  ? "the input's mapping ignores it"
                  : parsed.fault().message()));
    }
    try (InputBroker input = StreamJob.connector(settings).broker();
        TopicRows.Follower outcome =
            wait == null
                ? null
                : new TopicRows(settings).follow(RowKind.STANDINGS, RowKind.DECISIONS)) {
      input.id();
      input.send(
          List.of(new InputBroker.Outgoing(settings.get(Keys.SOURCE_TOPICS).get(0), message)));
      spec.commandLine()
          .getOut()
          .println(
              order.json
                  ? json
                  : Words.printable(
                      "Sent "
                          + action
                          + " for "
                          + command.merchantId()
                          + " as command "
                          + command.commandId()
                          + "."));
      if (outcome != null) {
        awaitOutcome(command, outcome, requireNonNull(wait), order.json);
      }
    }
  }

  private void awaitOutcome(
      Instruction.MigrationCommand command, TopicRows.Follower rows, Duration limit, boolean json) {
    PrintWriter out = spec.commandLine().getOut();
    Deque<Row> arrived = new ArrayDeque<>();
    for (Instant end = Instant.now().plus(limit); Instant.now().isBefore(end); ) {
      rows.poll(Duration.ofMillis(200), arrived::add);
      for (Row row = arrived.poll(); row != null; row = arrived.poll()) {
        if (command.toTier() == null
            && row instanceof Standing standing
            && standing.merchantId().equals(command.merchantId())
            && standing.commands() != null
            && standing.commands().stream()
                .anyMatch(applied -> applied.commandId().equals(command.commandId()))) {
          out.println(
              json
                  ? Json.of(standing)
                  : "Applied at " + standing.updatedAt() + ": " + Tables.standing(standing) + ".");
          return;
        }
        if (row instanceof Decision decision
            && decision.decisionId().equals(command.merchantId() + ":cmd:" + command.commandId())) {
          out.println(json ? Json.of(decision) : Tables.line(decision));
          if (decision.status() == Decision.Status.FAILED) {
            throw new Failure("the migration failed: " + decision.reason());
          } else if (decision.status() == Decision.Status.MIGRATED) {
            return;
          }
        }
      }
    }
    throw new Failure(
        "there was no outcome within "
            + Words.duration(limit.toMillis())
            + ". The command stays in the input, and applies once; see 'riskdiag explain' and 'riskdiag doctor'");
  }
}
