package io.riskdiag.core.migration;

import static java.util.Objects.requireNonNull;

import io.riskdiag.core.Outlet;
import io.riskdiag.core.Slides;
import io.riskdiag.core.Words;
import io.riskdiag.core.fleet.FleetCondition;
import io.riskdiag.model.Instruction;
import io.riskdiag.model.Instruction.MigrationCommand;
import io.riskdiag.model.Instruction.MigrationResult;
import io.riskdiag.model.Tier;
import io.riskdiag.model.row.Decision;
import io.riskdiag.model.row.Decision.Reason;
import io.riskdiag.model.row.Decision.Trigger;
import io.riskdiag.model.row.Finding;
import io.riskdiag.model.row.Standing.AppliedCommand;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides when one merchant moves between tiers. Changes the standing and history it is given. */
public final class Migration {
  /** A standing with more text in its commands is written in parts, to fit a stock broker. */
  private static final int MAX_COMMAND_CHARACTERS = 100_000;

  /** What a standing row shows, to tell whether it changed. */
  private record Shown(
      Tier tier, Tier floor, boolean hold, long strikes, @Nullable String pendingDecisionId) {}

  private final String merchantId;
  private final StandingState standing;
  private final Decisions decisions;
  private final MigrationRules rules;
  private final Outlet outlet;

  /**
   * @param history oldest first
   */
  public Migration(
      String merchantId,
      StandingState standing,
      List<Decision> history,
      MigrationRules rules,
      Outlet outlet) {
    this.merchantId = merchantId;
    this.standing = standing;
    this.decisions = new Decisions(standing, history, rules, outlet);
    this.rules = rules;
    this.outlet = outlet;
  }

  /**
   * Takes one slide end: its results and commands, then time, then its diagnosis.
   *
   * @param fleet gives the fleet's condition at a slide end at which this merchant has a diagnosis
   */
  public void step(long now, Docket docket, LongFunction<FleetCondition> fleet) {

    Shown before = shown();
    List<AppliedCommand> applied = new ArrayList<>();
    for (Instruction instruction : docket.instructions()) {
      if (instruction instanceof MigrationResult result) {
        decisions.answer(result, now);
      } else if (instruction instanceof MigrationCommand command
          && standing.commands.admit(command, outlet)) {
        obey(command, now);
        applied.add(
            new AppliedCommand(
                command.commandId(), command.action(), command.operator(), command.note()));
      }
    }
    passTime(now);
    if (docket.verdict() != null) {
      judge(docket.verdict(), now, fleet);
    }
    if (!applied.isEmpty() || !shown().equals(before)) {
      writeStanding(now, applied);
    }
  }

  /** The time at which a decision times out or strikes lapse, whichever is first. */
  public long nextDeadline() {
    return Math.min(
        decisions.timesOutAt(),
        standing.strikes > 0 ? standing.lastStrikeAt + rules.recoveryMs() : Slides.NOT_DUE);
  }

  public boolean historyChanged() {
    return decisions.changed();
  }

  private void obey(MigrationCommand command, long now) {
    if (command.action() != Instruction.Action.MIGRATE) {
      standing.hold = command.action() == Instruction.Action.HOLD;
      return;
    }
    decisions.failPending(
        Reason.SUPERSEDED,
        now,
        "command " + command.commandId() + " replaces this decision; do not carry it out");
    String message =
        "command "
            + command.commandId()
            + (command.operator() == null ? "" : " by " + command.operator())
            + " moves the merchant to "
            + command.toTier()
            + (command.note() == null ? "" : ": " + command.note());
    decisions.make(
        proposal(
            "cmd:" + command.commandId(),
            Trigger.COMMAND,
            requireNonNull(command.toTier()),
            now,
            null,
            message));
  }

  private void passTime(long now) {
    if (now >= decisions.timesOutAt()) {
      decisions.failPending(
          Reason.TIMEOUT,
          now,
          "no result came within "
              + Words.duration(rules.confirmTimeoutMs())
              + "; check the executor, whose SUCCEEDED still counts");
    }
    if (now - standing.lastStrikeAt >= rules.recoveryMs()) {
      standing.strikes = 0;
    }
  }

  private void judge(Verdict verdict, long now, LongFunction<FleetCondition> fleet) {
    if (verdict.isCritical()) {
      standing.lastCriticalAt = now;
    }
    if (decisions.pending() != null) {
      return;
    }
    if (verdict.isCritical()) {
      if (quietFor(standing.lastStrikeAt, now) >= rules.strikeIntervalMs()
          && verdict.blames(fleet.apply(now))) {
        strike(verdict, now);
      }
    } else if (standing.isAboveFloor()
        && standing.tier != Tier.BLOCKED
        && quietFor(standing.lastCriticalAt, now) >= rules.recoveryMs()) {
      recover(now);
    }
  }

  /** The time since the given one or the latest decision's last change, whichever is shorter. */
  private long quietFor(long since, long now) {
    return now - Math.max(since, decisions.lastUpdatedAt());
  }

  private void strike(Verdict verdict, long now) {
    if (standing.strikes++ == 0) {
      standing.firstStrikeAt = now;
    }
    standing.lastStrikeAt = now;
    if (!Tier.HIGH.isAbove(standing.tier)
        || (standing.strikes < rules.strikes() && !verdict.hasCriticalScore())) {
      return;
    }
    String evidence =
        verdict.causes().stream()
            .map(Verdict.Cause::message)
            .collect(Collectors.joining("; also "));
    String message =
        standing.strikes < rules.strikes()
            ? "a critical score needs no further strikes: " + evidence
            : Words.count(standing.strikes, "strike")
                + " since "
                + Instant.ofEpochMilli(standing.firstStrikeAt)
                + "; now "
                + evidence;
    List<Finding.Code> causes = verdict.causes().stream().map(Verdict.Cause::code).toList();
    decideUnlessHeld(
        proposal(automaticId(now), Trigger.ANOMALY, standing.tier.up(), now, causes, message));
  }

  private void recover(long now) {
    Decision proposal =
        proposal(
            automaticId(now),
            Trigger.RECOVERY,
            standing.tier.down(),
            now,
            null,
            "no critical finding since "
                + Instant.ofEpochMilli(standing.lastCriticalAt)
                + ", and traffic is flowing");
    if (!standing.hold && decisions.isFlapping(now)) {
      decisions.suppress(
          proposal,
          Reason.FLAPPING,
          "it went up "
              + Words.count(rules.flappingCount(), "time")
              + " or more within "
              + Words.duration(rules.flappingPeriodMs())
              + " (a MIGRATE command overrides this)");
    } else {
      decideUnlessHeld(proposal);
    }
  }

  private void decideUnlessHeld(Decision proposal) {
    if (standing.hold) {
      decisions.suppress(
          proposal, Reason.HOLD, "the merchant is on hold (a RELEASE command lifts it)");
    } else {
      decisions.make(proposal);
    }
  }

  private static String automaticId(long now) {
    return Long.toString(now / 1000);
  }

  private Decision proposal(
      String id,
      Trigger trigger,
      Tier toTier,
      long now,
      @Nullable List<Finding.Code> causes,
      String message) {
    Instant at = Instant.ofEpochMilli(now);
    return new Decision(
        merchantId + ":" + id,
        merchantId,
        Decision.Status.PENDING,
        trigger,
        standing.tier,
        toTier,
        at,
        at,
        causes,
        null,
        message,
        rules.version());
  }

  private Shown shown() {
    Decision pending = decisions.pending();
    return new Shown(
        standing.tier,
        standing.floor,
        standing.hold,
        standing.strikes,
        pending == null ? null : pending.decisionId());
  }

  private void writeStanding(long now, List<AppliedCommand> applied) {
    int from = 0;
    do {
      int to = from;
      for (int characters = 0; to < applied.size() && characters < MAX_COMMAND_CHARACTERS; to++) {
        characters += applied.get(to).toString().length();
      }
      outlet.row(
          standing.row(
              merchantId,
              now,
              decisions.pending(),
              applied.isEmpty() ? null : applied.subList(from, to)));
      from = to;
    } while (from < applied.size());
  }
}
