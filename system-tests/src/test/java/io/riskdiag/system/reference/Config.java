package io.riskdiag.system.reference;

import java.util.HashMap;
import java.util.Map;

/** The documented defaults under a run's settings. Durations are in milliseconds. */
final class Config {
  private static final String DEFAULTS =
      """
      window.size=5min window.slide=30s session.gap=15min state.retention=24h
      offsets.numbering=per-batch offsets.max-jump=1000000 offsets.grace=3min offsets.retention=12h
      rules.gap.min-count=3 rules.gap.ratio=0.02
      rules.duplicate.min-count=10 rules.duplicate.ratio=0.2 rules.rewind.min-run=10
      rules.overrun.min-count=10 rules.overrun.ratio=0.01
      rules.lag.min-growth=100 rules.stall.after=2min rules.stall.critical=10
      rules.failure-rate.min-count=20 rules.failure-rate.ratio=0.5 rules.failure-run.min-run=5
      rules.latency.slow-ms=5000 rules.latency.min-count=20 rules.latency.ratio=0.5
      rules.risk-score.warning=60 rules.risk-score.critical=80
      fleet.busy-records=100 fleet.min-affected=3 fleet.ratio=0.4 fleet.stalled-ratio=0.01
      migration.confirmation=required migration.confirm-timeout=10min migration.history=20
      migration.strikes=3 migration.strike-interval=10min migration.recovery=2h
      migration.flapping.count=3 migration.flapping.period=24h
      """;
  private static final Map<String, Long> UNITS =
      Map.of("ms", 1L, "s", 1000L, "min", 60_000L, "h", 3_600_000L, "d", 86_400_000L);

  final long slide;
  final long window;
  final long grace;
  final boolean continuous;
  private final Map<String, String> values = new HashMap<>();

  Config(Map<String, String> settings) {
    for (String pair : DEFAULTS.strip().split("\\s+", -1)) {
      String[] parts = pair.split("=", 2);
      values.put(parts[0], parts[1]);
    }
    settings.forEach(
        (key, value) -> {
          if (values.put(key, value) == null) {
            throw new IllegalArgumentException("The reference model has no setting " + key);
          }
        });
    slide = millis("window.slide");
    window = millis("window.size");
    grace = millis("offsets.grace");
    continuous = text("offsets.numbering").equals("continuous");
  }

  String text(String key) {
    return values.get(key);
  }

  double number(String key) {
    return Double.parseDouble(text(key));
  }

  long millis(String key) {
    String text = text(key);
    int digits = (int) text.chars().takeWhile(Character::isDigit).count();
    return Long.parseLong(text.substring(0, digits)) * UNITS.get(text.substring(digits).strip());
  }

  long slideEnd(long time) {
    return (Math.floorDiv(time, slide) + 1) * slide;
  }

  boolean isRate(long count, long total, String minCountKey, String ratioKey) {
    return count >= number(minCountKey)
        && (total == 0 || (double) count / total >= number(ratioKey));
  }
}
