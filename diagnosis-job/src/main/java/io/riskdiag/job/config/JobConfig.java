package io.riskdiag.job.config;

import io.riskdiag.core.settings.Family;
import io.riskdiag.core.settings.Settings;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.apache.flink.configuration.Configuration;

/**
 * All that a user set: riskdiag's own settings, and Flink's under their own names.
 *
 * @param flink only what the user gave
 */
public record JobConfig(Settings settings, Configuration flink) {

  /**
   * @param given later entries win
   * @throws SettingException if a key is unknown or a value invalid
   */
  public static JobConfig of(Map<String, String> given) {
    Set<String> ownKeys = Settings.keys();
    Map<String, String> own = new HashMap<>();
    Configuration flink = new Configuration();
    given.forEach(
        (key, value) -> {
          if (ownKeys.contains(key) || Family.claims(key)) {
            own.put(key, value);
          } else if (!FlinkOptions.accept(key, value, flink)) {
            Set<String> known = new LinkedHashSet<>(ownKeys);
            known.addAll(FlinkOptions.keys());
            throw Settings.unknown(key, known);
          }
        });
    return new JobConfig(Settings.of(own), flink);
  }
}
