package io.riskdiag.core.diagnosis;

import io.riskdiag.core.Slides;
import io.riskdiag.core.ledger.LedgerRules;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import org.jspecify.annotations.Nullable;

/** The settings that a merchant's evaluation follows. */
public record DiagnosisRules(
    LedgerRules ledgers,
    FindingRules findings,
    long stateRetentionMs,
    long sessionGapMs,
    @Nullable String version) {
  public static DiagnosisRules from(Settings settings, @Nullable String version) {
    return new DiagnosisRules(
        LedgerRules.from(settings),
        FindingRules.from(settings),
        settings.millis(Keys.STATE_RETENTION),
        settings.millis(Keys.SESSION_GAP),
        version);
  }

  public Slides slides() {
    return ledgers.slides();
  }
}
