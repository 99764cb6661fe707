package io.riskdiag.console.model;

import io.riskdiag.core.Sums;
import io.riskdiag.model.row.BatchReport;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What is still owed, by the latest report of each batch. Holds only the batches that owe
 * something.
 */
public final class Owed {
  private record Batch(String merchantId, @Nullable String batchId) {}

  private final Map<Batch, BatchReport> reports = new HashMap<>();

  /** Each merchant's reports must come in time order. */
  public void add(BatchReport report) {
    reports.compute(
        new Batch(report.merchantId(), report.batchId()),
        (batch, old) -> report.status() == BatchReport.Status.INCOMPLETE ? report : null);
  }

  public static long total(List<BatchReport> reports, ToLongFunction<BatchReport> part) {
    return reports.stream().mapToLong(part).reduce(0, Sums::add);
  }

  /** By merchant, and then the newest first. */
  public List<BatchReport> all() {
    return reports.values().stream()
        .sorted(
            Comparator.comparing(BatchReport::merchantId)
                .thenComparing(Comparator.comparing(BatchReport::reportedAt).reversed())
                .thenComparing(report -> String.valueOf(report.batchId())))
        .toList();
  }
}
