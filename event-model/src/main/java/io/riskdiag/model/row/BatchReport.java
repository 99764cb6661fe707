package io.riskdiag.model.row;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A ledger's whole life so far: what is still owed. */
public record BatchReport(
    String merchantId,
    @Nullable String batchId,
    Instant reportedAt,
    Status status,
    long records,
    long duplicates,
    long missing,
    long overrun,
    long lag,
    @Nullable Long lowestOffset,
    @Nullable Long highestOffset,
    List<OffsetRange> ranges)
    implements Row {

  public enum Status {
    COMPLETE,
    INCOMPLETE,
    UNCLOSED
  }

  public BatchReport withFirstRanges(int count) {
    return new BatchReport(
        merchantId,
        batchId,
        reportedAt,
        status,
        records,
        duplicates,
        missing,
        overrun,
        lag,
        lowestOffset,
        highestOffset,
        List.copyOf(ranges.subList(0, Math.min(count, ranges.size()))));
  }

  @Override
  public RowKind kind() {
    return RowKind.BATCHES;
  }

  @Override
  public String key() {
    return merchantId;
  }
}
