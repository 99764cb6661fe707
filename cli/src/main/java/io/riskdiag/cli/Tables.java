package io.riskdiag.cli;

import io.riskdiag.console.model.Causes;
import io.riskdiag.core.Words;
import io.riskdiag.model.row.BatchReport;
import io.riskdiag.model.row.Decision;
import io.riskdiag.model.row.Diagnosis;
import io.riskdiag.model.row.Finding;
import io.riskdiag.model.row.Row;
import io.riskdiag.model.row.Standing;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tables of rows that several commands print. */
public final class Tables {
  private static final int RANGES_SHOWN = 5;

  private Tables() {}

  public static Table decisions(List<Decision> decisions) {
    Table table = new Table("at", "decision", "status", "move", "why");
    for (Decision decision : decisions) {
      table.add(
          decision.updatedAt(),
          decision.decisionId(),
          decision.status(),
          decision.fromTier() + " -> " + decision.toTier(),
          decision.message());
    }
    return table;
  }

  public static Table ledgers(List<BatchReport> ledgers) {
    Table table =
        new Table("batch", "status", "records", "offsets", "missing", "lag", "first gaps");
    for (BatchReport ledger : ledgers) {
      table.add(
          ledger.batchId(),
          ledger.status(),
          ledger.records(),
          ledger.lowestOffset() == null
              ? null
              : ledger.lowestOffset() + "-" + ledger.highestOffset(),
          ledger.missing(),
          ledger.lag(),
          Words.ranges(ledger.ranges().stream().limit(RANGES_SHOWN).toList())
              + (ledger.ranges().size() > RANGES_SHOWN ? ", ..." : ""));
    }
    return table;
  }

  /**
   * "tier MEDIUM, floor LOW, 2 strikes, on hold". A merchant with no standing is where all start.
   */
  public static String standing(@Nullable Standing standing) {
    return standing == null
        ? "tier LOW, floor LOW, 0 strikes"
        : "tier "
            + standing.tier()
            + ", floor "
            + standing.floor()
            + ", "
            + Words.count(standing.strikes(), "strike")
            + (standing.hold() ? ", on hold" : "");
  }

  public static Table causes(Causes causes) {
    Table table = new Table("count", "reason", "counted", "newest at", "cause");
    causes
        .commonestFirst()
        .forEach(
            cause ->
                table.add(
                    cause.count(),
                    cause.reason(),
                    cause.accepted() ? "yes" : "no",
                    cause.example().source().describe(),
                    cause.example().message()));
    return table;
  }

  /** The codes, and the message of the worst. */
  public static String findings(List<Finding> findings) {
    return findings.stream()
        .min(Comparator.comparing(finding -> !finding.critical()))
        .map(
            worst ->
                findings.stream()
                        .map(finding -> finding.code().name())
                        .collect(Collectors.joining(" "))
                    + ": "
                    + worst.message())
        .orElse("");
  }

  /** A diagnosis or a decision, for a stream of lines whose columns mostly align. */
  public static String line(Row row) {
    if (row instanceof Decision decision) {
      return line(
          decision.updatedAt(),
          decision.merchantId(),
          decision.status(),
          decision.fromTier() + " -> " + decision.toTier() + ": " + decision.message());
    }
    Diagnosis diagnosis = (Diagnosis) row;
    return line(
        diagnosis.windowEnd(),
        diagnosis.merchantId(),
        diagnosis.status(),
        diagnosis.findings().isEmpty()
            ? Words.count(diagnosis.counts().records(), "record")
            : findings(diagnosis.findings()));
  }

  public static String line(Instant at, String merchantId, Enum<?> status, String text) {
    return String.format(
        "%s  %-18s  %s  %s",
        at,
        Words.printable(merchantId),
        Colour.of(status, String.format("%-10s", status)),
        Words.printable(text));
  }
}
