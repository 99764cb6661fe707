package io.riskdiag.job.source.stream;

import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;

/** The settings of the stream clock. */
record ClockRules(long outOfOrdernessMs, long idleTimeoutMs, long maxDriftMs) {
  static ClockRules from(Settings settings) {
    return new ClockRules(
        settings.millis(Keys.OUT_OF_ORDERNESS),
        settings.millis(Keys.IDLE_TIMEOUT),
        settings.millis(Keys.MAX_DRIFT));
  }
}
