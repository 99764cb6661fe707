package io.riskdiag.model.row;

import java.time.Instant;

/** An unbroken stretch of a merchant's transactions. */
public record Session(
    String merchantId,
    Instant firstEventAt,
    Instant lastEventAt,
    long records,
    long duplicates,
    long failed,
    boolean closed)
    implements Row {

  @Override
  public RowKind kind() {
    return RowKind.SESSIONS;
  }

  @Override
  public String key() {
    return merchantId;
  }
}
