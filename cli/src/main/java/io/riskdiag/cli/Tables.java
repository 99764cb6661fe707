package io.riskdiag.cli;

import io.riskdiag.core.Words;
import io.riskdiag.model.row.BatchReport;
import io.riskdiag.model.row.Decision;
import io.riskdiag.model.row.Standing;
import java.util.List;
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
}
