package io.riskdiag.console.model;

import static java.util.Objects.requireNonNull;

import io.riskdiag.core.Words;
import io.riskdiag.core.fleet.FleetCondition;
import io.riskdiag.core.migration.MigrationRules;
import io.riskdiag.core.migration.StandingState;
import io.riskdiag.core.migration.Verdict;
import io.riskdiag.model.Tier;
import io.riskdiag.model.row.Decision;
import io.riskdiag.model.row.Diagnosis;
import io.riskdiag.model.row.Finding;
import io.riskdiag.model.row.FleetRow;
import io.riskdiag.model.row.Severity;
import io.riskdiag.model.row.Standing;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A merchant's strikes, commands and decisions, and why it has or has not moved. */
public final class Story {
  public enum Kind {
    STRIKE,
    COMMAND,
    DECISION
  }

  /**
   * @param what the strike's number, the command's action, or the decision's status and move
   */
  public record Entry(Instant at, Kind kind, String what, String detail) {}

  private final List<Standing> standings;
  private final List<Decision> decisions;

  /** Both oldest first. */
  public Story(List<Standing> standings, List<Decision> decisions) {
    this.standings = standings;
    this.decisions = decisions;
  }

  public @Nullable Standing standing() {
    return standings.isEmpty() ? null : standings.get(standings.size() - 1);
  }

  /** The standings that a strike changed. A strike that makes a decision shows as that decision. */
  public List<Standing> strikes() {
    return IntStream.range(0, standings.size())
        .filter(i -> standings.get(i).strikes() > (i == 0 ? 0 : standings.get(i - 1).strikes()))
        .mapToObj(standings::get)
        .toList();
  }

  /**
   * Oldest first.
   *
   * @param evidence the critical findings at a slide end, in words, or null if they are not at hand
   */
  public List<Entry> timeline(Function<Instant, @Nullable String> evidence) {
    List<Entry> entries = new ArrayList<>();
    for (Standing standing : standings) {
      for (Standing.AppliedCommand command :
          Objects.requireNonNullElse(standing.commands(), List.<Standing.AppliedCommand>of())) {
        entries.add(
            new Entry(
                standing.updatedAt(),
                Kind.COMMAND,
                command.action().name(),
                command.commandId()
                    + (command.operator() == null ? "" : " by " + command.operator())
                    + (command.note() == null ? "" : ": " + command.note())));
      }
    }
    strikes()
        .forEach(
            strike ->
                entries.add(
                    new Entry(
                        strike.updatedAt(),
                        Kind.STRIKE,
                        "strike " + strike.strikes(),
                        Objects.requireNonNullElse(
                            evidence.apply(strike.updatedAt()),
                            "its diagnosis is no longer at hand"))));
    decisions.forEach(
        decision ->
            entries.add(
                new Entry(
                    decision.updatedAt(),
                    Kind.DECISION,
                    decision.status() + " " + decision.fromTier() + " -> " + decision.toTier(),
                    decision.decisionId() + ": " + decision.message())));
    entries.sort(Comparator.comparing(Entry::at));
    return entries;
  }

  public static String evidence(Diagnosis diagnosis) {
    return diagnosis.findings().stream()
        .filter(Finding::critical)
        .map(finding -> finding.code() + ": " + finding.message())
        .collect(Collectors.joining("; "));
  }

  /**
   * What keeps the merchant where it is, and what would move it.
   *
   * @param diagnosis its present one; null if it is silent
   */
  public List<String> reasons(
      @Nullable Diagnosis diagnosis, @Nullable FleetRow fleet, MigrationRules rules) {
    Standing standing =
        Objects.requireNonNullElseGet(standing(), () -> new StandingState().row("", 0, null, null));
    List<String> reasons = new ArrayList<>();
    decisions.stream()
        .filter(decision -> decision.status() == Decision.Status.MIGRATED)
        .reduce((older, newer) -> newer)
        .ifPresent(
            moved ->
                reasons.add(
                    "It moved from "
                        + moved.fromTier()
                        + " to "
                        + moved.toTier()
                        + " at "
                        + moved.updatedAt()
                        + ": "
                        + grounds(moved)
                        + "."));
    Decision last = decisions.isEmpty() ? null : decisions.get(decisions.size() - 1);
    if (last != null && last.status() == Decision.Status.PENDING) {
      reasons.add(
          "The move to "
              + last.toTier()
              + " waits for the executor's answer to "
              + last.decisionId()
              + ", and times out at "
              + last.decidedAt().plusMillis(rules.confirmTimeoutMs())
              + ". Until then there are no strikes.");
      return reasons;
    }
    if (last != null
        && (last.status() == Decision.Status.FAILED || last.reason() == Decision.Reason.FLAPPING)) {
      reasons.add(
          "At " + last.updatedAt() + " (" + last.reason() + ") it was " + last.message() + ".");
    }
    if (standing.hold()) {
      reasons.add(
          "It is on hold, so nothing moves it but a command. 'riskdiag merchant release' lifts the hold.");
    }
    if (standing.tier() == Tier.BLOCKED) {
      reasons.add("Only a command takes a merchant out of BLOCKED.");
    } else if (diagnosis == null) {
      reasons.add("It has no diagnosis now, and a merchant without one moves neither up nor down.");
    } else if (diagnosis.status() == Severity.CRITICAL) {
      reasons.add(whileCritical(standing, diagnosis, fleet, rules));
    } else if (standing.tier().isAbove(standing.floor())) {
      reasons.add(
          "It comes down one tier after "
              + Words.duration(rules.recoveryMs())
              + " with no critical diagnosis and no decision, while it has traffic.");
    } else {
      reasons.add(
          "Nothing is critical, and it is at its floor, "
              + standing.floor()
              + "."
              + (standing.strikes() == 0
                  ? ""
                  : " Its strikes lapse "
                      + Words.duration(rules.recoveryMs())
                      + " after the last."));
    }
    return reasons;
  }

  /** The first record of a decision has its evidence; later ones tell of the executor. */
  private String grounds(Decision decision) {
    return decisions.stream()
        .filter(record -> record.decisionId().equals(decision.decisionId()))
        .findFirst()
        .orElse(decision)
        .message();
  }

  private static String whileCritical(
      Standing standing, Diagnosis diagnosis, @Nullable FleetRow fleet, MigrationRules rules) {
    if (fleet != null
        && !requireNonNull(Verdict.of(diagnosis, true)).blames(FleetCondition.of(fleet))) {
      return fleet.guard()
          ? "It is critical, but the fleet guard is up: the platform is taken to be at fault, and there are no strikes."
          : "Its loss is critical, but within what the whole fleet's loss explains, so it is no strike.";
    }
    if (standing.tier() == Tier.HIGH) {
      return "It is critical, and already at HIGH, above which only a command moves it.";
    }
    String pace = Words.duration(rules.strikeIntervalMs()) + " after the last strike or decision";
    return diagnosis.isCritical(Finding.Code.RISK_SCORE)
        ? "Its score is critical, so its next strike is a decision. That comes " + pace + "."
        : "It is critical, and has "
            + standing.strikes()
            + " of the "
            + Words.count(rules.strikes(), "strike")
            + " that move it up. The next comes "
            + pace
            + ", if it is critical then.";
  }
}
