package io.riskdiag.core;

/**
 * How event time is cut. A slide is named by its end, in epoch milliseconds.
 *
 * @param windowMs a whole number of slides, as is {@code graceMs}
 */
public record Slides(long slideMs, long windowMs, long graceMs) {

  /** Earlier than any time by more than any duration, yet safe to subtract from one. */
  public static final long NEVER = Long.MIN_VALUE / 4;

  /** The time of something that is not going to happen. */
  public static final long NOT_DUE = Long.MAX_VALUE;

  /** The end of the slide that holds this time. */
  public long endOf(long timeMs) {
    return atOrBefore(timeMs) + slideMs;
  }

  public long atOrBefore(long timeMs) {
    return timeMs - Math.floorMod(timeMs, slideMs);
  }

  public long atOrAfter(long timeMs) {
    return endOf(timeMs - 1);
  }

  public int perWindow() {
    return (int) (windowMs / slideMs);
  }

  /** Whether the window that ends at {@code now} holds the slide. */
  public boolean inWindow(long slideEnd, long now) {
    return now - slideEnd < windowMs;
  }

  /** Whether gaps that fell due in the slide still count at {@code now}. */
  public boolean inReach(long slideEnd, long now) {
    return now - slideEnd < windowMs + graceMs;
  }
}
