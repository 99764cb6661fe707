package io.riskdiag.core.migration;

import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import org.jspecify.annotations.Nullable;

/** The settings under {@code migration.}. */
public record MigrationRules(
    Confirmation confirmation,
    long confirmTimeoutMs,
    long strikes,
    long strikeIntervalMs,
    long recoveryMs,
    long flappingCount,
    long flappingPeriodMs,
    int history,
    @Nullable String version) {

  /** Whether a decision waits for the executing system's answer. */
  public enum Confirmation {
    REQUIRED,
    NONE
  }

  public static MigrationRules from(Settings settings, @Nullable String version) {
    return new MigrationRules(
        settings.get(Keys.CONFIRMATION),
        settings.millis(Keys.CONFIRM_TIMEOUT),
        settings.get(Keys.STRIKES),
        settings.millis(Keys.STRIKE_INTERVAL),
        settings.millis(Keys.RECOVERY),
        settings.get(Keys.FLAPPING_COUNT),
        settings.millis(Keys.FLAPPING_PERIOD),
        settings.get(Keys.HISTORY).intValue(),
        version);
  }
}
