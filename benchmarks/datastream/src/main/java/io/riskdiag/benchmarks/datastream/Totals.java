package io.riskdiag.benchmarks.datastream;

import java.util.Arrays;

/** The textbook job's accumulator. Flink serializes it as a POJO, hence the public fields. */
public final class Totals {
  public int records;
  public int failed;
  public int maxLatencyMs;
  public String[] batchIds = {};

  /** The lowest and the highest offset of each batch, in pairs. */
  public long[] offsets = {};

  Totals add(Transaction transaction) {
    records++;
    failed += "FAILED".equals(transaction.status()) ? 1 : 0;
    maxLatencyMs = Math.max(maxLatencyMs, transaction.latencyMs());
    int at = 2 * indexOf(transaction.batchId());
    offsets[at] = Math.min(offsets[at], transaction.offset());
    offsets[at + 1] = Math.max(offsets[at + 1], transaction.offset());
    return this;
  }

  private int indexOf(String batchId) {
    int count = batchIds.length;
    for (int i = count - 1; i >= 0; i--) {
      if (batchIds[i].equals(batchId)) {
        return i;
      }
    }
    batchIds = Arrays.copyOf(batchIds, count + 1);
    batchIds[count] = batchId;
    offsets = Arrays.copyOf(offsets, 2 * count + 2);
    offsets[2 * count] = Long.MAX_VALUE;
    return count;
  }
}
