package io.riskdiag.core.migration;

import static io.riskdiag.core.Events.SLIDE;
import static org.assertj.core.api.Assertions.assertThat;

import io.riskdiag.core.Events;
import io.riskdiag.core.Outlet;
import io.riskdiag.core.Recorder;
import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.fleet.FleetCondition;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.model.Instruction;
import io.riskdiag.model.Instruction.Action;
import io.riskdiag.model.Instruction.MigrationCommand;
import io.riskdiag.model.Tier;
import io.riskdiag.model.json.RowBytes;
import io.riskdiag.model.row.Decision;
import io.riskdiag.model.row.Decision.Status;
import io.riskdiag.model.row.Decision.Trigger;
import io.riskdiag.model.row.Finding;
import io.riskdiag.model.row.Standing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MigrationTest {
  private static final Set<String> LEGAL =
      Set.of(
          "new>PENDING",
          "PENDING>MIGRATED",
          "PENDING>FAILED/REJECTED",
          "PENDING>FAILED/TIMEOUT",
          "PENDING>FAILED/SUPERSEDED",
          "FAILED/TIMEOUT>MIGRATED");

  private static MigrationCommand command(long timeMs, String id, Action action, String note) {
    return new MigrationCommand(
        "M", timeMs, id, action, action == Action.MIGRATE ? Tier.HIGH : null, null, note);
  }

  @Property(seed = "8", tries = 200)
  void noIllegalTransitionHappens(@ForAll long seed, @ForAll boolean confirmed) {
    Random random = new Random(seed);
    MigrationRules rules =
        new MigrationRules(
            confirmed ? MigrationRules.Confirmation.REQUIRED : MigrationRules.Confirmation.NONE,
            3 * SLIDE,
            2,
            SLIDE,
            4 * SLIDE,
            2,
            60 * SLIDE,
            1 + random.nextInt(5),
            null);
    StandingState standing = new StandingState();
    List<Decision> history = new ArrayList<>();
    Map<String, String> states = new HashMap<>();
    Tier tier = Tier.LOW;
    String latest = "none";
    for (long now = SLIDE; now < 300 * SLIDE; now += SLIDE) {
      Recorder out = new Recorder();
      boolean guard = random.nextInt(5) == 0;
      Docket docket = randomDocket(random, now, latest);
      new Migration("M", standing, history, rules, out)
          .step(now, docket, at -> new FleetCondition(at, guard, 0));
      standing = StandingState.read(new Decoder(Events.bytes(standing, StandingState::write)));

      for (Decision record : out.rows(Decision.class)) {
        boolean isNew = !states.containsKey(record.decisionId());
        if (isNew) {
          assertThat(record.fromTier())
              .as("a decision starts from the present tier")
              .isEqualTo(tier);
          assertThat(states.values()).as("nothing else is pending").doesNotContain("PENDING");
        } else {
          assertThat(record.decisionId()).as("only the latest decision changes").isEqualTo(latest);
        }
        if (isNew && record.trigger() != Trigger.COMMAND) {
          checkAutomatic(record, standing, guard);
        }
        if (record.status() != Status.SUPPRESSED) {
          String state = record.status() + (record.reason() == null ? "" : "/" + record.reason());
          assertThat(
                  Objects.requireNonNullElse(states.put(record.decisionId(), state), "new")
                      + ">"
                      + state)
              .isIn(confirmed ? LEGAL : Set.of("new>MIGRATED"));
          latest = record.decisionId();
          tier = record.status() == Status.MIGRATED ? record.toTier() : tier;
        }
      }
      assertThat(standing.tier)
          .as("the tier follows MIGRATED records alone")
          .isEqualTo(tier)
          .isGreaterThanOrEqualTo(standing.floor);
      assertThat(history).hasSizeLessThanOrEqualTo(rules.history());
    }
    assertThat(states).isNotEmpty();
  }

  private static void checkAutomatic(Decision record, StandingState standing, boolean guard) {
    assertThat(List.of(record.fromTier(), record.toTier())).doesNotContain(Tier.BLOCKED);
    assertThat(record.toTier())
        .isEqualTo(
            record.trigger() == Trigger.ANOMALY
                ? record.fromTier().up()
                : record.fromTier().down());
    assertThat(record.reason() == Decision.Reason.HOLD)
        .as("suppressed exactly under a hold")
        .isEqualTo(standing.hold);
    if (guard && record.trigger() == Trigger.ANOMALY) {
      assertThat(record.causes()).contains(Finding.Code.RISK_SCORE);
    }
  }

  private static Docket randomDocket(Random random, long now, String latest) {
    List<Instruction> instructions = new ArrayList<>();
    while (random.nextInt(4) == 0) {
      instructions.add(
          new Instruction.MigrationResult(
              "M",
              now - 2,
              random.nextInt(4) == 0 ? "M:0" : latest,
              Events.pick(random, Instruction.Outcome.values()),
              null));
    }
    if (random.nextInt(12) == 0) {
      Action action = Events.pick(random, Action.values());
      instructions.add(
          new MigrationCommand(
              "M",
              now - 1,
              "c" + random.nextInt(90),
              action,
              action == Action.MIGRATE ? Events.pick(random, Tier.values()) : null,
              null,
              null));
    }
    boolean troubled = now / (15 * SLIDE) % 2 == 0 && random.nextBoolean();
    List<Verdict.Cause> causes =
        troubled
            ? List.of(new Verdict.Cause(Events.pick(random, Finding.Code.values()), "why"))
            : List.of();
    return new Docket(instructions, random.nextInt(5) == 0 ? null : new Verdict(100, 50, causes));
  }

  private static Recorder apply(List<List<Instruction>> slides) {
    Recorder out = new Recorder();
    Migration migration =
        new Migration(
            "M",
            new StandingState(),
            new ArrayList<>(),
            MigrationRules.from(Settings.of(Map.of()), null),
            out);
    for (int i = 0; i < slides.size(); i++) {
      migration.step((i + 1) * SLIDE, new Docket(slides.get(i), null), at -> null);
    }
    return out;
  }

  @Test
  void aLateCommandOlderThanTheNewestOfItsKindChangesNothing() {
    Recorder out =
        apply(
            List.of(
                List.of(command(20, "hold", Action.HOLD, null)),
                List.of(
                    command(10, "release", Action.RELEASE, null),
                    command(10, "move", Action.MIGRATE, null))));

    assertThat(out.last(Standing.class).hold()).isTrue();
    assertThat(out.last(Standing.class).pendingDecisionId()).isEqualTo("M:cmd:move");
    assertThat(out.counts).containsExactly(Map.entry(Outlet.Count.COMMANDS_OUTDATED, 1L));
  }

  @Test
  void onlyTheLastHundredCommandIdsAreRemembered() {
    List<Instruction> many =
        IntStream.rangeClosed(0, 100)
            .<Instruction>mapToObj(i -> command(i, "c" + i, Action.HOLD, null))
            .toList();

    Recorder out =
        apply(
            List.of(
                many,
                List.of(
                    command(200, "c1", Action.HOLD, null),
                    command(201, "c0", Action.RELEASE, null))));

    assertThat(out.last(Standing.class).commands())
        .extracting(Standing.AppliedCommand::commandId)
        .containsExactly("c0");
  }

  @Test
  void aFloodOfCommandsIsWrittenInRowsThatABrokerTakes() {
    Recorder out =
        apply(
            List.of(
                IntStream.range(0, 500)
                    .<Instruction>mapToObj(i -> command(i, "c" + i, Action.HOLD, "\0".repeat(4096)))
                    .toList()));

    assertThat(out.rows(Standing.class).stream().mapToInt(row -> row.commands().size()).sum())
        .isEqualTo(500);
    assertThat(out.rows)
        .allSatisfy(row -> assertThat(new RowBytes().of(row).length).isLessThan(1_000_000));
  }
}
