package io.riskdiag.job.config;

import io.riskdiag.core.settings.SettingException;
import io.riskdiag.job.Failure;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.FallbackKey;
import org.apache.flink.configuration.GlobalConfiguration;

/** Flink's own settings, read off its classes, since Flink ignores a key that it does not know. */
final class FlinkOptions {
  private static final List<String> CORE_CLASSES =
      List.of(
          "Checkpointing",
          "StateRecovery",
          "StateBackend",
          "Core",
          "Pipeline",
          "Execution",
          "Rest",
          "TaskManager",
          "JobManager",
          "RestartStrategy",
          "Metric",
          "NettyShuffleEnvironment",
          "HeartbeatManager",
          "HighAvailability",
          "Security",
          "Rpc",
          "BlobServer",
          "Cleanup",
          "Cluster",
          "Deployment",
          "JMXServer",
          "ResourceManager",
          "StateChangelog",
          "StateLatencyTrack",
          "Trace",
          "Web");
  private static final List<String> ROCKSDB_CLASSES =
      List.of("RocksDB", "RocksDBConfigurable", "RocksDBNativeMetric");

  /** Keys that plug-ins and deployments define, and that cannot be listed. */
  private static final List<String> OPEN_PREFIXES =
      List.of(
          "metrics.reporter.",
          "traces.reporter.",
          "flink.hadoop.",
          "fs.",
          "s3.",
          "gs.",
          "yarn.",
          "kubernetes.",
          "containerized.",
          "security.delegation.token.provider.",
          "state.backend.rocksdb.manual-compaction.");

  private static final Map<String, ConfigOption<?>> BY_KEY = new LinkedHashMap<>();

  static {
    CORE_CLASSES.forEach(name -> collect("org.apache.flink.configuration." + name + "Options"));
    ROCKSDB_CLASSES.forEach(
        name -> collect("org.apache.flink.contrib.streaming.state." + name + "Options"));
  }

  private FlinkOptions() {}

  static List<String> keys() {
    return BY_KEY.values().stream().map(ConfigOption::key).distinct().toList();
  }

  /** Sets the option under its present name, and returns false if Flink has none by this key. */
  static boolean accept(String key, String value, Configuration into) {
    ConfigOption<?> option = BY_KEY.get(key);
    if (option == null) {
      boolean open = OPEN_PREFIXES.stream().anyMatch(key::startsWith);
      if (open) {
        into.setString(key, value);
      }
      return open;
    }
    into.setString(option.key(), value);
    try {
      into.get(option);
    } catch (IllegalArgumentException e) {
      boolean secret = GlobalConfiguration.isSensitive(key);
      throw new SettingException(
          key + " is invalid" + (secret ? "" : ": " + Failure.rootMessage(e)));
    }
    return true;
  }

  private static void collect(String className) {
    try {
      for (Field field : Class.forName(className).getFields()) {
        if (Modifier.isStatic(field.getModifiers())
            && field.get(null) instanceof ConfigOption<?> option) {
          BY_KEY.putIfAbsent(option.key(), option);
          if (!field.isAnnotationPresent(Deprecated.class)) {
            BY_KEY.put(option.key(), option);
            for (FallbackKey older : option.fallbackKeys()) {
              if (older.isDeprecated()) {
                BY_KEY.put(older.getKey(), option);
              }
            }
          }
        }
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("this Flink has no " + className, e);
    }
  }
}
