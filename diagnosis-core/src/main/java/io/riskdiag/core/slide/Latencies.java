package io.riskdiag.core.slide;

import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.model.row.Diagnosis;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A histogram of latencies with fixed bounds, so that any two merge exactly. */
public final class Latencies {
  /** Upper bounds, included. One more bucket has no bound. */
  private static final long[] BOUNDS_MS = {
    5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000, 20000, 60000
  };

  private final long[] buckets = new long[BOUNDS_MS.length + 1];
  private long count;
  private long maxMicros;

  /** Sums of whole numbers are exact in a double up to 2^53, and cannot overflow past it. */
  private double sumMicros;

  public static List<Long> boundsMs() {
    return Arrays.stream(BOUNDS_MS).boxed().toList();
  }

  public long count() {
    return count;
  }

  void add(long micros) {
    int bucket = 0;
    while (bucket < BOUNDS_MS.length && micros > BOUNDS_MS[bucket] * 1000) {
      bucket++;
    }
    buckets[bucket]++;
    count++;
    sumMicros += (double) micros;
    maxMicros = Math.max(maxMicros, micros);
  }

  public void merge(Latencies other) {
    for (int i = 0; i < buckets.length; i++) {
      buckets[i] += other.buckets[i];
    }
    count += other.count;
    sumMicros += other.sumMicros;
    maxMicros = Math.max(maxMicros, other.maxMicros);
  }

  /** The number of records slower than a bucket's bound. */
  public long slowerThan(long boundMs) {
    long slower = count;
    for (int i = 0; i < BOUNDS_MS.length && BOUNDS_MS[i] <= boundMs; i++) {
      slower -= buckets[i];
    }
    return slower;
  }

  public Diagnosis.@Nullable Latency describe() {
    if (count == 0) {
      return null;
    }
    return new Diagnosis.Latency(
        count,
        sumMicros / (1000.0 * (double) count),
        percentileMs(50),
        percentileMs(95),
        percentileMs(99),
        maxMs());
  }

  private double percentileMs(int percent) {
    long rank = (percent * count + 99) / 100;
    for (int i = 0; i < BOUNDS_MS.length; i++) {
      rank -= buckets[i];
      if (rank <= 0) {
        return Math.min((double) BOUNDS_MS[i], maxMs());
      }
    }
    return maxMs();
  }

  private double maxMs() {
    return (double) maxMicros / 1000;
  }

  public void write(Encoder out) {
    int used = 0;
    for (int i = 0; i < buckets.length; i++) {
      used |= buckets[i] > 0 ? 1 << i : 0;
    }
    out.whole(used);
    for (int rest = used; rest != 0; rest &= rest - 1) {
      out.whole(buckets[Integer.numberOfTrailingZeros(rest)]);
    }
    if (used != 0) {
      out.whole(maxMicros);
      out.real(sumMicros);
    }
  }

  public static Latencies read(Decoder in) {
    Latencies latencies = new Latencies();
    for (int rest = in.count(); rest != 0; rest &= rest - 1) {
      long records = in.whole();
      latencies.buckets[Integer.numberOfTrailingZeros(rest)] = records;
      latencies.count += records;
    }
    if (latencies.count > 0) {
      latencies.maxMicros = in.whole();
      latencies.sumMicros = in.real();
    }
    return latencies;
  }
}
