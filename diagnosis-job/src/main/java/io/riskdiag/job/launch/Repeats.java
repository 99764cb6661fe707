package io.riskdiag.job.launch;

import io.riskdiag.core.Words;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.JobTopics;
import io.riskdiag.job.snapshot.Snapshot;
import io.riskdiag.model.json.RowReader;
import io.riskdiag.model.row.Decision;
import io.riskdiag.model.row.FleetRow;
import io.riskdiag.model.row.Row;
import io.riskdiag.model.row.RowKind;
import io.riskdiag.model.row.Standing;
import io.riskdiag.sinks.Salvage;
import io.riskdiag.sinks.TopicReader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The committed output that a job would write again if it went back to a snapshot.
 *
 * @param windows how many slide ends
 * @param through the last of them
 */
record Repeats(
    long windows,
    @Nullable Instant through,
    List<Decision> decisions,
    long standings,
    long deadLetters) {
  private static final int NAMED_DECISIONS = 10;

  /** Rows of an earlier rollback's timeline are older than the snapshot, and are not counted. */
  static Repeats after(Snapshot snapshot, Settings settings) {
    Instant evaluated = Objects.requireNonNullElse(snapshot.evaluatedThrough(), Instant.MIN);
    List<Instant> windows =
        since(
                snapshot,
                settings,
                RowKind.FLEET,
                FleetRow.class,
                row -> row.windowEnd().isAfter(evaluated))
            .stream()
            .map(FleetRow::windowEnd)
            .distinct()
            .sorted()
            .toList();
    List<Decision> decisions =
        since(
            snapshot,
            settings,
            RowKind.DECISIONS,
            Decision.class,
            row -> row.updatedAt().isAfter(evaluated));
    int standings =
        since(
                snapshot,
                settings,
                RowKind.STANDINGS,
                Standing.class,
                row -> row.updatedAt().isAfter(evaluated))
            .size();
    LongAdder deadLetters = new LongAdder();
    try (TopicReader reader = JobTopics.reader(settings, RowKind.DEAD_LETTERS)) {
      reader
          .since(snapshot.manifest().writtenAtMs())
          .toEnd(record -> deadLetters.add(Salvage.isCopy(record) ? 0 : 1));
    }
    return new Repeats(
        windows.size(),
        windows.isEmpty() ? null : windows.get(windows.size() - 1),
        decisions,
        standings,
        deadLetters.sum());
  }

  private static <R extends Row> List<R> since(
      Snapshot snapshot, Settings settings, RowKind kind, Class<R> type, Predicate<R> isLater) {
    List<R> rows = new ArrayList<>();
    try (TopicReader reader = JobTopics.reader(settings, kind)) {
      reader
          .since(snapshot.manifest().writtenAtMs())
          .toEnd(
              record -> {
                R row = RowReader.read(type, record.value());
                if (isLater.test(row)) {
                  rows.add(row);
                }
              });
    }
    return rows;
  }

  /**
   * Dead letters alone do not count. They have no event time, so a clock that is a little off could
   * make the snapshot's own look like later ones.
   */
  boolean any() {
    return windows > 0 || !decisions.isEmpty() || standings > 0;
  }

  String describe() {
    String named =
        decisions.stream()
            .sorted(Comparator.comparing(Decision::updatedAt))
            .limit(NAMED_DECISIONS)
            .map(decision -> decision.decisionId() + " " + decision.status())
            .collect(
                Collectors.joining(
                    ", ", " (", decisions.size() > NAMED_DECISIONS ? ", ...)" : ")"));
    return "the diagnoses, batch reports and sessions of "
        + Words.count(windows, "slide end")
        + (through == null ? "" : " up to " + through)
        + ", "
        + Words.count(decisions.size(), "decision record")
        + (decisions.isEmpty() ? "" : named)
        + ", "
        + Words.count(standings, "standing")
        + " and "
        + Words.count(deadLetters, "dead letter");
  }
}
