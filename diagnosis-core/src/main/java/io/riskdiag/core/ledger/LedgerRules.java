package io.riskdiag.core.ledger;

import io.riskdiag.core.Slides;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.core.slide.Numbering;

/** The settings that ledgers follow. */
public record LedgerRules(
    Slides slides,
    Numbering numbering,
    long maxJump,
    int maxHoles,
    int maxLedgers,
    long retentionMs) {

  public static LedgerRules from(Settings settings) {
    return new LedgerRules(
        settings.slides(),
        settings.get(Keys.NUMBERING),
        settings.get(Keys.MAX_JUMP),
        settings.get(Keys.MAX_HOLES).intValue(),
        settings.get(Keys.MAX_LEDGERS).intValue(),
        settings.millis(Keys.OFFSETS_RETENTION));
  }
}
