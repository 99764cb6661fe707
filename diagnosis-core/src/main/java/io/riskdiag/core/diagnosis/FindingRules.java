package io.riskdiag.core.diagnosis;

import io.riskdiag.core.Rate;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;

/** The thresholds of the findings: the settings under {@code rules.}. */
public record FindingRules(
    Rate gap,
    Rate duplicate,
    long rewindMinRun,
    Rate overrun,
    long lagMinGrowth,
    long stallAfterMs,
    long stallCritical,
    Rate failureRate,
    long failureMinRun,
    long slowMs,
    Rate latency,
    double scoreWarning,
    double scoreCritical) {

  public static FindingRules from(Settings settings) {
    return new FindingRules(
        settings.rate(Keys.GAP_MIN_COUNT, Keys.GAP_RATIO),
        settings.rate(Keys.DUPLICATE_MIN_COUNT, Keys.DUPLICATE_RATIO),
        settings.get(Keys.REWIND_MIN_RUN),
        settings.rate(Keys.OVERRUN_MIN_COUNT, Keys.OVERRUN_RATIO),
        settings.get(Keys.LAG_MIN_GROWTH),
        settings.millis(Keys.STALL_AFTER),
        settings.get(Keys.STALL_CRITICAL),
        settings.rate(Keys.FAILURE_MIN_COUNT, Keys.FAILURE_RATIO),
        settings.get(Keys.FAILURE_MIN_RUN),
        settings.get(Keys.LATENCY_SLOW_MS),
        settings.rate(Keys.LATENCY_MIN_COUNT, Keys.LATENCY_RATIO),
        settings.get(Keys.SCORE_WARNING),
        settings.get(Keys.SCORE_CRITICAL));
  }
}
