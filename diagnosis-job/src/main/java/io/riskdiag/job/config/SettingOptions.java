package io.riskdiag.job.config;

import io.riskdiag.core.settings.SettingException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.commons.text.StringSubstitutor;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options by which every command takes settings. */
public final class SettingOptions {
  @Option(
      names = "--config",
      paramLabel = "FILE.yaml",
      description = "Settings in YAML, flat or nested.")
  private @Nullable Path file;

  @Option(
      names = "-D",
      paramLabel = "key=value",
      description = "A setting; wins over the file. Values may hold $${ENV} references.")
  private Map<String, String> defined = new LinkedHashMap<>();

  public JobConfig load() {
    return loadUnder(null);
  }

  /**
   * @param changes a file whose settings win over all others
   */
  public JobConfig loadUnder(@Nullable Path changes) {
    Map<String, String> given = new LinkedHashMap<>();
    BiConsumer<String, String> put =
        (key, value) -> {
          given.remove(key); // moves it behind any other name of the same Flink option
          given.put(key, withEnvironment(key, value));
        };
    if (file != null) {
      YamlSettings.read(file).forEach(put);
    }
    defined.forEach((key, value) -> put.accept(key.strip(), value));
    if (changes != null) {
      YamlSettings.read(changes).forEach(put);
    }
    return JobConfig.of(given);
  }

  private static String withEnvironment(String key, String value) {
    try {
      return new StringSubstitutor(System.getenv())
          .setDisableSubstitutionInValues(true)
          .setEnableUndefinedVariableException(true)
          .replace(value);
    } catch (IllegalArgumentException e) {
      throw new SettingException(
          key
              + " refers to an environment variable that is not set: "
              + String.valueOf(e.getMessage()).replaceFirst("[^']*'([^']*)'.*", "$1"));
    }
  }
}
