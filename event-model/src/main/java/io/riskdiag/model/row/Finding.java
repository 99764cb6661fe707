package io.riskdiag.model.row;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong in a window.
 *
 * @param value a whole number, but for {@code RISK_SCORE}
 * @param ranges the first missing ranges of a {@code GAP}
 */
public record Finding(
    Code code,
    Severity severity,
    Number value,
    @Nullable List<OffsetRange> ranges,
    String message) {

  /** In the order in which a diagnosis lists them. */
  public enum Code {
    GAP,
    DUPLICATE,
    REWIND,
    OVERRUN,
    JUMP,
    LAG,
    STALL,
    FAILURE_RATE,
    FAILURE_RUN,
    LATENCY,
    RISK_SCORE
  }

  public boolean critical() {
    return severity == Severity.CRITICAL;
  }
}
