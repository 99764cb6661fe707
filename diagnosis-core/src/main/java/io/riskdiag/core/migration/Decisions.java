package io.riskdiag.core.migration;

import io.riskdiag.core.Outlet;
import io.riskdiag.core.Slides;
import io.riskdiag.model.Instruction;
import io.riskdiag.model.row.Decision;
import io.riskdiag.model.row.Decision.Reason;
import io.riskdiag.model.row.Decision.Status;
import io.riskdiag.model.row.Decision.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One merchant's decisions, and the only place where one changes. These are all the transitions:
 *
 * <pre>
 * (new)            -> PENDING              confirmation is required
 * (new)            -> MIGRATED             it is not
 * PENDING          -> MIGRATED             the executor succeeded
 * PENDING          -> FAILED (REJECTED)    the executor failed
 * PENDING          -> FAILED (TIMEOUT)     it did not answer in time
 * PENDING          -> FAILED (SUPERSEDED)  an operator commanded another migration
 * FAILED (TIMEOUT) -> MIGRATED             it succeeded after all
 * </pre>
 *
 * <p>Only the latest decision changes. The tier changes exactly when one becomes MIGRATED. A
 * SUPPRESSED record is no decision, and is not in the history.
 */
final class Decisions {
  private static final long REPEAT_SUPPRESSED_AFTER_MS = Duration.ofHours(1).toMillis();

  private final StandingState standing;
  private final List<Decision> history;
  private final MigrationRules rules;
  private final Outlet outlet;
  private boolean changed;

  Decisions(StandingState standing, List<Decision> history, MigrationRules rules, Outlet outlet) {
    this.standing = standing;
    this.history = history;
    this.rules = rules;
    this.outlet = outlet;
  }

  boolean changed() {
    return changed;
  }

  @Nullable Decision pending() {
    Decision latest = latest();
    return latest != null && latest.status() == Status.PENDING ? latest : null;
  }

  long lastUpdatedAt() {
    Decision latest = latest();
    return latest == null ? Slides.NEVER : latest.updatedAt().toEpochMilli();
  }

  long timesOutAt() {
    Decision pending = pending();
    return pending == null
        ? Slides.NOT_DUE
        : pending.decidedAt().toEpochMilli() + rules.confirmTimeoutMs();
  }

  boolean isFlapping(long now) {
    return history.stream()
            .filter(
                decision ->
                    decision.status() == Status.MIGRATED
                        && decision.trigger() == Trigger.ANOMALY
                        && now - decision.decidedAt().toEpochMilli() < rules.flappingPeriodMs())
            .count()
        >= rules.flappingCount();
  }

  /** Makes a decision, which is given as pending. */
  void make(Decision proposal) {
    standing.strikes = 0;
    history.add(proposal);
    history.subList(0, Math.max(0, history.size() - rules.history())).clear();
    record(
        rules.confirmation() == MigrationRules.Confirmation.REQUIRED
            ? proposal
            : proposal.became(Status.MIGRATED, null, proposal.decidedAt(), proposal.message()));
  }

  void suppress(Decision proposal, Reason reason, String why) {
    long now = proposal.decidedAt().toEpochMilli();
    StandingState.Suppression last = standing.suppression;
    if (last == null
        || last.trigger() != proposal.trigger()
        || last.reason() != reason
        || now - last.at() >= REPEAT_SUPPRESSED_AFTER_MS) {
      standing.suppression = new StandingState.Suppression(proposal.trigger(), reason, now);
      outlet.row(
          proposal.became(
              Status.SUPPRESSED,
              reason,
              proposal.decidedAt(),
              "not moved, because " + why + ": " + proposal.message()));
    }
  }

  void answer(Instruction.MigrationResult result, long now) {
    Decision latest = latest();
    if (latest == null || !latest.decisionId().equals(result.decisionId())) {
      outlet.ignored(result, "it is not for the merchant's latest decision");
      return;
    }
    boolean succeeded = result.outcome() == Instruction.Outcome.SUCCEEDED;
    String note = result.note() == null ? "" : " (" + result.note() + ")";
    if (succeeded && (latest.status() == Status.PENDING || latest.reason() == Reason.TIMEOUT)) {
      String when = latest.status() == Status.PENDING ? "" : " after its timeout";
      record(
          latest.became(
              Status.MIGRATED,
              null,
              Instant.ofEpochMilli(now),
              "the executor confirmed the move to "
                  + latest.toTier()
                  + when
                  + note
                  + "; "
                  + grounds(latest)));
    } else if (latest.status() == Status.PENDING) {
      failPending(
          Reason.REJECTED,
          now,
          "the executor refused"
              + note
              + "; find out why, then send a MIGRATE command if the move is still wanted");
    } else {
      outlet.ignored(result, "the decision is already " + latest.status());
    }
  }

  void failPending(Reason reason, long now, String why) {
    Decision pending = pending();
    if (pending != null) {
      record(
          pending.became(
              Status.FAILED,
              reason,
              Instant.ofEpochMilli(now),
              "not moved to " + pending.toTier() + ": " + why));
    }
  }

  private static String grounds(Decision decision) {
    return "decided at "
        + decision.decidedAt()
        + switch (decision.trigger()) {
          case ANOMALY -> " for " + decision.causes();
          case RECOVERY -> " after a time with no critical finding";
          case COMMAND -> " by command";
        };
  }

  private @Nullable Decision latest() {
    return history.isEmpty() ? null : history.get(history.size() - 1);
  }

  private void record(Decision decision) {
    history.set(history.size() - 1, decision);
    changed = true;
    standing.suppression = null;
    if (decision.status() == Status.MIGRATED) {
      standing.tier = decision.toTier();
      if (decision.trigger() == Trigger.COMMAND) {
        standing.floor = decision.toTier();
      }
    }
    outlet.row(decision);
  }
}
