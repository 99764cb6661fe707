package io.riskdiag.benchmarks;

import io.riskdiag.benchmarks.Digest.Fact;
import java.time.Instant;
import java.util.List;

/** The shared fields of a contender's output row. The peers write times as epoch seconds. */
sealed interface Row {
  void addTo(Digest digest);

  record Latency(long maxMs) {}

  record Diagnosis(String merchantId, String windowEnd, long records, long failed, Latency latency)
      implements Row {
    long windowEndMs() {
      return Instant.parse(windowEnd).toEpochMilli();
    }

    @Override
    public void addTo(Digest digest) {
      digest.add(
          Fact.MERCHANT_TOTALS, windowEndMs(), merchantId, "", records, failed, latency.maxMs());
    }
  }

  record BatchReport(
      String merchantId, String batchId, String reportedAt, long lowestOffset, long highestOffset)
      implements Row {
    @Override
    public void addTo(Digest digest) {
      long timeMs = Instant.parse(reportedAt).toEpochMilli();
      digest.add(Fact.BATCH_REPORT, timeMs, merchantId, batchId, lowestOffset, highestOffset);
    }
  }

  record Sql(
      String merchantId,
      String batchId,
      long windowEnd,
      long records,
      long failed,
      long maxLatencyMs,
      long minOffset,
      long maxOffset)
      implements Row {
    @Override
    public void addTo(Digest digest) {
      long endMs = windowEnd * 1000;
      digest.add(Fact.BATCH_TOTALS, endMs, merchantId, batchId, records, failed, maxLatencyMs);
      digest.add(Fact.BATCH_RANGE, endMs, merchantId, batchId, minOffset, maxOffset);
    }
  }

  record Range(String batchId, long minOffset, long maxOffset) {}

  record Textbook(
      String merchantId,
      long windowEnd,
      long records,
      long failed,
      long maxLatencyMs,
      List<Range> batches)
      implements Row {
    @Override
    public void addTo(Digest digest) {
      long endMs = windowEnd * 1000;
      digest.add(Fact.MERCHANT_TOTALS, endMs, merchantId, "", records, failed, maxLatencyMs);
      for (Range range : batches) {
        digest.add(
            Fact.BATCH_RANGE,
            endMs,
            merchantId,
            range.batchId(),
            range.minOffset(),
            range.maxOffset());
      }
    }
  }
}
