package io.riskdiag.job.source.stream;

import io.riskdiag.core.Slides;
import org.apache.flink.api.connector.source.SourceEvent;

/**
 * The clocks of some partitions. Either time is {@link Slides#NOT_DUE} if no partition has one.
 *
 * @param activeMs the lowest clock of those that are not idle
 * @param idleAtMs the wall clock at which all the idle ones were last shown to be so
 */
record ClockReport(long activeMs, long idleAtMs) implements SourceEvent {
  static final ClockReport NO_PARTITIONS = new ClockReport(Slides.NOT_DUE, Slides.NOT_DUE);

  ClockReport and(ClockReport other) {
    return new ClockReport(Math.min(activeMs, other.activeMs), Math.min(idleAtMs, other.idleAtMs));
  }

  /** The job's clock, if this is the report of all its partitions. */
  long jobClockMs(ClockRules rules) {
    if (activeMs != Slides.NOT_DUE) {
      return limitMs(rules);
    }
    return idleAtMs == Slides.NOT_DUE ? Slides.NEVER : idleAtMs - rules.idleTimeoutMs();
  }

  /**
   * The clock of one reader. With no active partition it follows the job's, and never runs ahead,
   * so that a partition that wakes holds the job's clock back at once.
   */
  long readerClockMs(long jobClockMs, ClockRules rules) {
    return activeMs == Slides.NOT_DUE ? Math.min(jobClockMs, limitMs(rules)) : limitMs(rules);
  }

  /** An idle partition holds nothing back while it is shown to be idle again and again. */
  private long limitMs(ClockRules rules) {
    return Math.min(activeMs, idleAtMs - Math.min(rules.outOfOrdernessMs(), rules.idleTimeoutMs()));
  }
}
