package io.riskdiag.core.fleet;

import io.riskdiag.core.Sums;
import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.model.row.FleetRow;

/** What migration needs to know of the fleet at one slide end. */
public record FleetCondition(long slideEnd, boolean guard, double lossRate) {

  public static FleetCondition of(FleetRow row) {
    return new FleetCondition(row.windowEnd().toEpochMilli(), row.guard(), row.lossRate());
  }

  /** Whether the loss is within what bad luck gives a merchant of this size at the fleet's rate. */
  public boolean explains(long overdue, long received) {
    double expected = lossRate * (double) Sums.add(received, overdue);
    return (double) overdue <= expected + 4 * Math.sqrt(expected) + 2;
  }

  public void write(Encoder out) {
    out.time(slideEnd);
    out.flag(guard);
    out.real(lossRate);
  }

  public static FleetCondition read(Decoder in) {
    return new FleetCondition(in.time(), in.flag(), in.real());
  }
}
