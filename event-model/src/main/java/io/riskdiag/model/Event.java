package io.riskdiag.model;

import org.jspecify.annotations.Nullable;

/** One accepted input message. Ranges include both ends; times are epoch milliseconds. */
public sealed interface Event
    permits Event.Transaction, Event.BatchProgress, Event.BatchClose, Event.RiskScore, Instruction {

  /** The highest offset: every JSON reader holds whole numbers up to it exactly. */
  long MAX_OFFSET = (1L << 53) - 1;

  /** Stands for an optional whole number that is absent. Present ones are never negative. */
  long ABSENT = -1;

  String merchantId();

  long timestampMs();

  /**
   * One delivered record. Optional numbers are primitives because one of these is made per message.
   *
   * @param expectedOffset the highest offset that upstream has issued, or {@link #ABSENT}
   * @param amount NaN when absent
   * @param latencyMicros {@link #ABSENT} when absent
   */
  record Transaction(
      String merchantId,
      long timestampMs,
      String batchId,
      long offset,
      long expectedOffset,
      boolean failed,
      double amount,
      @Nullable String channel,
      long latencyMicros)
      implements Event {}

  /** Upstream has issued this range so far. */
  record BatchProgress(
      String merchantId, long timestampMs, String batchId, long firstOffset, long lastOffset)
      implements Event {}

  /** The batch is complete and is exactly this range. */
  record BatchClose(
      String merchantId, long timestampMs, String batchId, long firstOffset, long lastOffset)
      implements Event {}

  /** The merchant's score, 0 to 100, from now on. */
  record RiskScore(String merchantId, long timestampMs, double score) implements Event {}
}
