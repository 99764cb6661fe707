package io.riskdiag.core.slide;

import io.riskdiag.core.TextOrder;
import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Records per channel, for the {@value #MAX_NAMES} names that sort first. A name that is among the
 * first of a whole is among the first of each part, so merging is exact.
 */
public final class ChannelCounts {
  private static final int MAX_NAMES = 32;
  private static final String OTHER = "other";
  private static final String[] NO_NAMES = {};
  private static final long[] NO_COUNTS = {};

  private String[] names = NO_NAMES;
  private long[] counts = NO_COUNTS;
  private int size;
  private long other;

  public boolean isEmpty() {
    return size == 0 && other == 0;
  }

  void add(String name, long records) {
    for (int i = 0; i < size; i++) {
      if (names[i].equals(name)) {
        counts[i] += records;
        return;
      }
    }
    int at = size;
    while (at > 0 && TextOrder.compare(name, names[at - 1]) < 0) {
      at--;
    }
    if (at == MAX_NAMES || name.equals(OTHER)) {
      other += records;
      return;
    }
    if (size == MAX_NAMES) {
      other += counts[--size];
    } else if (size == names.length) {
      names = Arrays.copyOf(names, Math.max(4, 2 * size));
      counts = Arrays.copyOf(counts, names.length);
    }
    System.arraycopy(names, at, names, at + 1, size - at);
    System.arraycopy(counts, at, counts, at + 1, size - at);
    names[at] = name;
    counts[at] = records;
    size++;
  }

  public void merge(ChannelCounts more) {
    for (int i = 0; i < more.size; i++) {
      add(more.names[i], more.counts[i]);
    }
    other += more.other;
  }

  public Map<String, Long> byName() {
    Map<String, Long> byName = new LinkedHashMap<>();
    for (int i = 0; i < size; i++) {
      byName.put(names[i], counts[i]);
    }
    if (other > 0) {
      byName.put(OTHER, other);
    }
    return byName;
  }

  public void write(Encoder out) {
    out.whole(size);
    for (int i = 0; i < size; i++) {
      out.name(names[i]);
      out.whole(counts[i]);
    }
    out.whole(other);
  }

  public static ChannelCounts read(Decoder in) {
    ChannelCounts channels = new ChannelCounts();
    channels.size = in.count();
    channels.names = new String[channels.size];
    channels.counts = new long[channels.size];
    for (int i = 0; i < channels.size; i++) {
      channels.names[i] = in.name();
      channels.counts[i] = in.whole();
    }
    channels.other = in.whole();
    return channels;
  }
}
