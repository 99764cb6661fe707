package io.riskdiag.console.rows;

import io.riskdiag.model.row.BatchReport;
import io.riskdiag.model.row.Diagnosis;
import io.riskdiag.model.row.FleetRow;
import io.riskdiag.model.row.Row;
import io.riskdiag.model.row.RowKind;
import java.time.Instant;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The job's committed rows: its topics, or the folder of a {@code diagnose}. */
public interface RowStore {
  /**
   * Gives the rows of a kind, each merchant's in time order.
   *
   * @param merchantId null for all
   */
  void each(RowKind kind, @Nullable String merchantId, Consumer<Row> out);

  /** A merchant's batch reports. Returns false if the oldest were left out, to save time. */
  boolean recentReports(String merchantId, Consumer<BatchReport> out);

  /**
   * A merchant's newest diagnosis, and those at the given slide ends, as far as they are found
   * quickly.
   */
  Collection<Diagnosis> diagnoses(String merchantId, Set<Instant> windowEnds);

  Optional<FleetRow> newestFleetRow();

  /** Gives enough rows for the present state of every merchant. */
  void present(Consumer<Row> out);
}
