package io.riskdiag.job.source.stream;

import io.riskdiag.core.Slides;

/**
 * One partition's clock. Only accepted events move it, and never past the time of their receipt, so
 * that a producer whose clock is ahead cannot make everyone else late.
 *
 * <p>The partition is <em>idle</em> once it was shown to be read to its end after the idle timeout
 * of silence. Only time in which the broker answered counts as silence: after an outage, producers
 * need a while to deliver what they have kept.
 */
final class PartitionClock {
  /** Below this many events, running ahead costs too little state to be worth a pause. */
  static final long EVENTS_AHEAD = 100_000;

  private static final long SILENT_AFTER_MS = 300;

  private final ClockRules rules;
  private long highestMs = Slides.NEVER;
  private long newEvents;
  private long eventsAhead;
  private long heardAtMs;
  private long reachableSinceMs = Slides.NEVER;
  private long readToEndAtMs = Slides.NEVER;

  PartitionClock(ClockRules rules, long nowMs) {
    this.rules = rules;
    heardAtMs = nowMs;
  }

  void accept(long timestampMs, long receivedMs) {
    highestMs = Math.max(highestMs, Math.min(timestampMs, receivedMs));
    newEvents++;
  }

  /** Takes account of the events since the last tick. Comes before any question. */
  void tick(long nowMs, long jobClockMs) {
    if (newEvents > 0) {
      heardAtMs = nowMs;
    }
    eventsAhead = clockMs() - jobClockMs > rules.maxDriftMs() ? eventsAhead + newEvents : 0;
    newEvents = 0;
  }

  /** The broker has answered without a break since this time. */
  void reachableSince(long timeMs) {
    reachableSinceMs = timeMs;
  }

  /** All that the partition held at this time has been read. */
  void readToEndAt(long timeMs) {
    readToEndAtMs = timeMs;
  }

  boolean mustPause() {
    return eventsAhead > EVENTS_AHEAD;
  }

  /** Whether it is worth asking the broker for the partition's end. */
  boolean isSilent(long nowMs) {
    return !mustPause() && nowMs - heardAtMs >= SILENT_AFTER_MS;
  }

  ClockReport report() {
    return readToEndAtMs - Math.max(heardAtMs, reachableSinceMs) >= rules.idleTimeoutMs()
        ? new ClockReport(Slides.NOT_DUE, readToEndAtMs)
        : new ClockReport(clockMs(), Slides.NOT_DUE);
  }

  private long clockMs() {
    return highestMs == Slides.NEVER ? Slides.NEVER : highestMs - rules.outOfOrdernessMs();
  }
}
