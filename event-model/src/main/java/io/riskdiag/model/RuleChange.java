package io.riskdiag.model;

import java.time.Instant;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * New thresholds for the fleet or for one merchant.
 *
 * @param merchantId absent for the fleet
 * @param settings by key, as a settings file would give them
 */
public record RuleChange(
    String version,
    Instant effectiveAt,
    @Nullable String merchantId,
    SortedMap<String, String> settings) {
  public RuleChange effectiveAt(long timeMs) {
    return new RuleChange(version, Instant.ofEpochMilli(timeMs), merchantId, settings);
  }
}
