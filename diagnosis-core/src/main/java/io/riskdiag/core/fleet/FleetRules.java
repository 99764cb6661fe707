package io.riskdiag.core.fleet;

import io.riskdiag.core.Rate;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;

/**
 * The settings under {@code fleet.}.
 *
 * @param lossRatio the loss at which a busy merchant is affected: half the critical ratio
 */
public record FleetRules(long busyRecords, double lossRatio, Rate affected, Rate stalled) {

  public static FleetRules from(Settings settings) {
    return new FleetRules(
        settings.get(Keys.FLEET_BUSY_RECORDS),
        settings.get(Keys.GAP_RATIO) / 2,
        settings.rate(Keys.FLEET_MIN_AFFECTED, Keys.FLEET_RATIO),
        settings.rate(Keys.FLEET_MIN_AFFECTED, Keys.FLEET_STALLED_RATIO));
  }
}
