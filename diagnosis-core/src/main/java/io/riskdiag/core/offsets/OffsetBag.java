package io.riskdiag.core.offsets;

import java.util.Arrays;

/**
 * Offsets in any order, with repeats. Adding costs the same whatever the order; the sorting is done
 * once, when the bag is read.
 */
public final class OffsetBag {
  private static final long[] NONE = {};

  /** The offsets that are in a bag, and those among them that are in it more than once. */
  public record Contents(RangeSet seen, RangeSet seenTwice) {
    public static final Contents EMPTY = new Contents(RangeSet.EMPTY, RangeSet.EMPTY);
  }

  /** The start and end of each run, in the order of their arrival. */
  private long[] bounds = NONE;

  private int used;

  public void add(long from, long to) {
    if (used > 0 && bounds[used - 1] + 1 == from) {
      bounds[used - 1] = to;
      return;
    }
    if (used == bounds.length) {
      bounds = Arrays.copyOf(bounds, Math.max(4, 2 * used));
    }
    bounds[used++] = from;
    bounds[used++] = to;
  }

  public void addAll(RangeSet offsets) {
    for (int i = 0; i < offsets.runs(); i++) {
      add(offsets.from(i), offsets.to(i));
    }
  }

  public void addAll(OffsetBag other) {
    for (int i = 0; i < other.used; i += 2) {
      add(other.bounds[i], other.bounds[i + 1]);
    }
  }

  public Contents contents() {
    if (used == 0) {
      return Contents.EMPTY;
    }
    int size = used / 2;
    long[] starts = new long[size];
    long[] ends = new long[size];
    for (int i = 0; i < size; i++) {
      starts[i] = bounds[2 * i];
      ends[i] = bounds[2 * i + 1];
    }
    Arrays.sort(starts);
    Arrays.sort(ends);
    // Sorted apart and paired anew, the runs cover each offset as often as before, and none lies
    // inside another. An offset in two of them is therefore in two neighbours.
    RangeSet.Builder seen = new RangeSet.Builder();
    RangeSet.Builder seenTwice = new RangeSet.Builder();
    for (int i = 0; i < size; i++) {
      seen.add(starts[i], ends[i]);
      if (i > 0) {
        seenTwice.add(starts[i], ends[i - 1]);
      }
    }
    return new Contents(seen.build(), seenTwice.build());
  }
}
