package io.riskdiag.model.row;

import java.time.Instant;

/** All merchants at one slide end. */
public record FleetRow(
    Instant windowEnd,
    long merchants,
    long healthy,
    long warning,
    long critical,
    long affected,
    long judged,
    long stalled,
    double lossRate,
    boolean incident,
    boolean guard)
    implements Row {
  /** One key, so that the rows share a partition and stay in time order. */
  public static final String KEY = "fleet";

  @Override
  public RowKind kind() {
    return RowKind.FLEET;
  }

  @Override
  public String key() {
    return KEY;
  }
}
