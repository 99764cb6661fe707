package io.riskdiag.console.model;

import io.riskdiag.model.Tier;
import io.riskdiag.model.row.BatchReport;
import io.riskdiag.model.row.Decision;
import io.riskdiag.model.row.Diagnosis;
import io.riskdiag.model.row.Finding;
import io.riskdiag.model.row.FleetRow;
import io.riskdiag.model.row.Standing;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the API answers, and what {@code top} prints. Their JSON forms are public. */
public final class Views {
  private Views() {}

  /** A diagnosis's status, or none at present. The worst comes first. */
  public enum Status {
    CRITICAL,
    WARNING,
    SILENT,
    HEALTHY
  }

  /**
   * @param loading whether rows of the past are still being read
   */
  public record Fleet(
      Freshness freshness,
      boolean loading,
      @Nullable FleetRow latest,
      long silent,
      Map<Tier, Long> tiers,
      List<FleetRow> history,
      List<Incident> incidents) {}

  public record Incident(Instant from, Instant to, long mostAffected, long mostStalled) {}

  /**
   * @param total how many match, of which the worst are listed
   */
  public record Merchants(long total, List<Line> merchants) {}

  public record Line(
      String merchantId,
      Status status,
      Tier tier,
      boolean hold,
      long strikes,
      @Nullable Instant lastWindowEnd,
      long criticalStreak,
      List<Finding> findings) {}

  public record Merchant(
      Freshness freshness,
      String merchantId,
      Status status,
      @Nullable Standing standing,
      List<String> reasons,
      @Nullable Diagnosis diagnosis,
      List<Trend.Point> trend,
      List<BatchReport> batches,
      List<Story.Entry> timeline) {}

  /**
   * @param matrix the moves that were completed in the period, by the tier left and the tier
   *     entered
   * @param completeSince set if older decisions were let go
   */
  public record Decisions(
      long pendingCount,
      List<Decision> pending,
      long total,
      List<Decision> decisions,
      Map<Tier, Map<Tier, Long>> matrix,
      @Nullable Instant completeSince) {}
}
