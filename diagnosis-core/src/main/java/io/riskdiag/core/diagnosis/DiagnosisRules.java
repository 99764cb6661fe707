package io.riskdiag.core.diagnosis;

import io.riskdiag.core.Slides;
import io.riskdiag.core.ledger.LedgerRules;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;

/** The settings that a merchant's evaluation follows. */
public record DiagnosisRules(
    LedgerRules ledgers, FindingRules findings, long stateRetentionMs, long sessionGapMs) {

  public static DiagnosisRules from(Settings settings) {
    return new DiagnosisRules(
        LedgerRules.from(settings),
        FindingRules.from(settings),
        settings.millis(Keys.STATE_RETENTION),
        settings.millis(Keys.SESSION_GAP));
  }

  public Slides slides() {
    return ledgers.slides();
  }
}
