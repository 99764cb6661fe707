package io.riskdiag.model.row;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One merchant's window. */
public record Diagnosis(
    String merchantId,
    Instant windowStart,
    Instant windowEnd,
    Severity status,
    long criticalStreak,
    @JsonUnwrapped Counts counts,
    @JsonUnwrapped Position position,
    List<Finding> findings,
    @Nullable Latency latency,
    @Nullable Double riskScore,
    @Nullable Features features,
    @Nullable String rulesVersion)
    implements Row {

  /** What was delivered against what was expected. */
  public record Counts(
      long records,
      long duplicates,
      long failed,
      long late,
      long expected,
      long received,
      long missing,
      long inFlight,
      long overdue,
      long lag) {}

  /** The batch of the newest transaction, and how far its ledger has come. */
  public record Position(
      @Nullable String batchId, @Nullable Long offsetWatermark, @Nullable Long committedOffset) {}

  public record Latency(
      long count, double meanMs, double p50Ms, double p95Ms, double p99Ms, double maxMs) {}

  public record Features(
      @Nullable Long lastIntervalMs,
      @Nullable Amounts recentAmounts,
      @Nullable Map<String, Long> channels) {}

  public record Amounts(int count, double mean, double variance) {}

  public boolean isCritical(Finding.Code code) {
    for (Finding finding : findings) {
      if (finding.code() == code) {
        return finding.critical();
      }
    }
    return false;
  }

  @Override
  public RowKind kind() {
    return RowKind.DIAGNOSES;
  }

  @Override
  public String key() {
    return merchantId;
  }
}
