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

  @Override
  public RowKind kind() {
    return RowKind.BATCHES;
  }

  @Override
  public String key() {
    return merchantId;
  }
}
