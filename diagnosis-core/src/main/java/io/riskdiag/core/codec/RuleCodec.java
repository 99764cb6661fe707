package io.riskdiag.core.codec;

import io.riskdiag.model.RuleChange;
import java.time.Instant;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The stored form of a rule change, and of settings. */
public final class RuleCodec {
  private RuleCodec() {}

  public static void write(RuleChange change, Encoder out) {
    out.text(change.version());
    out.time(change.effectiveAt().toEpochMilli());
    out.optionalText(change.merchantId());
    writeSettings(change.settings(), out);
  }

  public static RuleChange read(Decoder in) {
    return new RuleChange(
        in.text(), Instant.ofEpochMilli(in.time()), in.optionalText(), readSettings(in));
  }

  public static void writeSettings(Map<String, String> settings, Encoder out) {
    out.all(
        settings.entrySet(),
        (setting, to) -> {
          to.text(setting.getKey());
          to.text(setting.getValue());
        });
  }

  public static SortedMap<String, String> readSettings(Decoder in) {
    SortedMap<String, String> settings = new TreeMap<>();
    for (int left = in.count(); left > 0; left--) {
      settings.put(in.text(), in.text());
    }
    return settings;
  }
}
