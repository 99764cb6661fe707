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

  @Override
  public RowKind kind() {
    return RowKind.FLEET;
  }

  /** One key, so that the rows share a partition and stay in time order. */
  @Override
  public String key() {
    return "fleet";
  }
}
