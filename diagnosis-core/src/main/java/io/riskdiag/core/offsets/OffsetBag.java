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

  /** Starts and ends of runs. Only their number below each offset matters, not how they pair up. */
  private long[] starts = NONE;

  private long[] ends = NONE;
  private int size;

  public void add(long from, long to) {
    if (size > 0 && ends[size - 1] + 1 == from) {
      ends[size - 1] = to;
      return;
    }
    if (size == starts.length) {
      starts = Arrays.copyOf(starts, Math.max(2, 2 * size));
      ends = Arrays.copyOf(ends, starts.length);
    }
    starts[size] = from;
    ends[size++] = to;
  }

  public void addAll(RangeSet offsets) {
    for (int i = 0; i < offsets.runs(); i++) {
      add(offsets.from(i), offsets.to(i));
    }
  }

  public void addAll(OffsetBag other) {
    for (int i = 0; i < other.size; i++) {
      add(other.starts[i], other.ends[i]);
    }
  }

  public Contents contents() {
    if (size == 0) {
      return Contents.EMPTY;
    }
    Arrays.sort(starts, 0, size);
    Arrays.sort(ends, 0, size);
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
