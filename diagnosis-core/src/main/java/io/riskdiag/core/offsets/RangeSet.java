package io.riskdiag.core.offsets;

import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import java.util.Arrays;

/** An immutable set of offsets, held as ascending runs that neither touch nor overlap. */
public final class RangeSet {
  public static final RangeSet EMPTY = new RangeSet(new long[0], 0);

  /** Run {@code i} is {@code bounds[2i]} to {@code bounds[2i + 1]}, both included. */
  private final long[] bounds;

  private final int runs;

  private RangeSet(long[] bounds, int runs) {
    this.bounds = bounds;
    this.runs = runs;
  }

  /** Empty when {@code to} is below {@code from}. */
  public static RangeSet of(long from, long to) {
    return from > to ? EMPTY : new RangeSet(new long[] {from, to}, 1);
  }

  public int runs() {
    return runs;
  }

  public boolean isEmpty() {
    return runs == 0;
  }

  public long from(int run) {
    return bounds[2 * run];
  }

  public long to(int run) {
    return bounds[2 * run + 1];
  }

  public long lowest() {
    return from(0);
  }

  public long highest() {
    return to(runs - 1);
  }

  public long count() {
    long count = 0;
    for (int i = 0; i < runs; i++) {
      count += to(i) - from(i) + 1;
    }
    return count;
  }

  public long longestRun() {
    long longest = 0;
    for (int i = 0; i < runs; i++) {
      longest = Math.max(longest, to(i) - from(i) + 1);
    }
    return longest;
  }

  /** The last run that starts at or below the offset, or -1. */
  public int runAtOrBelow(long offset) {
    int at = Arrays.binarySearch(bounds, 0, 2 * runs, offset);
    return Math.floorDiv(at >= 0 ? at : -at - 2, 2);
  }

  /** The offsets between neighbouring runs, where there are at most {@code maxWidth} in a row. */
  public RangeSet holes(long maxWidth) {
    Builder holes = new Builder();
    for (int i = 1; i < runs; i++) {
      if (from(i) - to(i - 1) - 1 <= maxWidth) {
        holes.add(to(i - 1) + 1, from(i) - 1);
      }
    }
    return holes.build();
  }

  public int holesWiderThan(long width) {
    int count = 0;
    for (int i = 1; i < runs; i++) {
      if (from(i) - to(i - 1) - 1 > width) {
        count++;
      }
    }
    return count;
  }

  public RangeSet union(RangeSet other) {
    if (isEmpty() || other.isEmpty()) {
      return isEmpty() ? other : this;
    }
    Builder union = new Builder(runs + other.runs);
    for (int i = 0, j = 0; i < runs || j < other.runs; ) {
      if (j == other.runs || (i < runs && from(i) <= other.from(j))) {
        union.add(from(i), to(i++));
      } else {
        union.add(other.from(j), other.to(j++));
      }
    }
    return union.build();
  }

  public RangeSet intersect(RangeSet other) {
    if (isEmpty() || other.isEmpty()) {
      return EMPTY;
    }
    Builder common = new Builder();
    int i = Math.max(0, runAtOrBelow(other.lowest()));
    int j = Math.max(0, other.runAtOrBelow(lowest()));
    while (i < runs && j < other.runs) {
      common.add(Math.max(from(i), other.from(j)), Math.min(to(i), other.to(j)));
      if (to(i) < other.to(j)) {
        i++;
      } else {
        j++;
      }
    }
    return common.build();
  }

  public RangeSet minus(RangeSet other) {
    if (isEmpty() || other.isEmpty()) {
      return this;
    }
    Builder rest = new Builder();
    int j = Math.max(0, other.runAtOrBelow(lowest()));
    for (int i = 0; i < runs; i++) {
      long next = from(i);
      while (j < other.runs && other.from(j) <= to(i)) {
        rest.add(next, other.from(j) - 1);
        next = Math.max(next, other.to(j) + 1);
        if (other.to(j) > to(i)) {
          break;
        }
        j++;
      }
      rest.add(next, to(i));
    }
    return rest.build();
  }

  /** The offsets at or above the floor. */
  public RangeSet atOrAbove(long floor) {
    return isEmpty() || lowest() >= floor ? this : minus(of(0, floor - 1));
  }

  public void write(Encoder out) {
    out.whole(runs);
    long previous = 0;
    for (int i = 0; i < 2 * runs; i++) {
      out.whole(bounds[i] - previous);
      previous = bounds[i];
    }
  }

  public static RangeSet read(Decoder in) {
    int runs = in.count();
    if (runs == 0) {
      return EMPTY;
    }
    long[] bounds = new long[2 * runs];
    long previous = 0;
    for (int i = 0; i < bounds.length; i++) {
      previous += in.whole();
      bounds[i] = previous;
    }
    return new RangeSet(bounds, runs);
  }

  /** Collects runs in ascending order of their starts, and joins those that meet. */
  static final class Builder {
    private long[] bounds;
    private int runs;

    Builder() {
      bounds = EMPTY.bounds;
    }

    Builder(int expectedRuns) {
      bounds = new long[2 * expectedRuns];
    }

    void add(long from, long to) {
      if (from > to) {
        return;
      }
      int end = 2 * runs;
      if (runs > 0 && from <= bounds[end - 1] + 1) {
        bounds[end - 1] = Math.max(bounds[end - 1], to);
        return;
      }
      if (end == bounds.length) {
        bounds = Arrays.copyOf(bounds, Math.max(4, 2 * end));
      }
      bounds[end] = from;
      bounds[end + 1] = to;
      runs++;
    }

    RangeSet build() {
      return runs == 0 ? EMPTY : new RangeSet(bounds, runs);
    }
  }
}
