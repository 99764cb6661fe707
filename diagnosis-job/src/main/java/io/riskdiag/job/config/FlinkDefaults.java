package io.riskdiag.job.config;

import io.riskdiag.core.Words;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.SettingException;
import io.riskdiag.core.settings.Settings;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.SecurityOptions;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.contrib.streaming.state.RocksDBConfigurableOptions;
import org.apache.flink.core.execution.CheckpointingMode;
import org.rocksdb.CompressionType;

/** The Flink settings that the job wants by default, and those that it cannot be right without. */
public final class FlinkDefaults {
  /** Part of the state format. It divides evenly among many numbers of subtasks. */
  public static final int MAX_PARALLELISM = 120;

  private final Configuration result;
  private final ReadableConfig cluster;

  private FlinkDefaults(JobConfig config, ReadableConfig cluster) {
    this.result = new Configuration(config.flink());
    this.cluster = cluster;
    pin(PipelineOptions.MAX_PARALLELISM, MAX_PARALLELISM, "snapshots depend on it");
    pin(PipelineOptions.GENERIC_TYPES, false, "snapshots depend on it");
    pin(
        ExecutionOptions.RUNTIME_MODE,
        RuntimeExecutionMode.STREAMING,
        "the stages are paced by watermarks");
    prefer(PipelineOptions.OBJECT_REUSE, true);
    prefer(StateBackendOptions.STATE_BACKEND, "rocksdb");
    prefer(RocksDBConfigurableOptions.USE_BLOOM_FILTER, true);
    prefer(
        RocksDBConfigurableOptions.COMPRESSION_PER_LEVEL, List.of(CompressionType.LZ4_COMPRESSION));
    int parallelism = effective(CoreOptions.DEFAULT_PARALLELISM);
    if (parallelism < 1 || parallelism > MAX_PARALLELISM) {
      throw new SettingException(
          CoreOptions.DEFAULT_PARALLELISM.key()
              + " must be from 1 to "
              + MAX_PARALLELISM
              + ", but is "
              + parallelism);
    }
  }

  /** For files. They are read in one go, with no checkpoint to go back to. */
  public static Configuration forFiles(JobConfig config) {
    Configuration flink = new FlinkDefaults(config, new Configuration()).result;
    // The settings of the running job may be used on files, and must then leave its port and
    // snapshots
    // alone.
    flink.removeConfig(CheckpointingOptions.CHECKPOINTING_INTERVAL);
    flink.removeConfig(CheckpointingOptions.CHECKPOINTS_DIRECTORY);
    flink.removeConfig(CheckpointingOptions.CHECKPOINT_STORAGE);
    flink.removeConfig(StateRecoveryOptions.SAVEPOINT_PATH);
    flink.set(RestOptions.BIND_PORT, "0");
    // Looking for them would start Hadoop's client, which files have no use for.
    flink.set(SecurityOptions.DELEGATION_TOKENS_ENABLED, false);
    flink.set(RestartStrategyOptions.RESTART_STRATEGY, "none");
    return flink;
  }

  /**
   * For the long-running job.
   *
   * @param cluster the cluster's own settings, which win over the defaults but not over the user's
   */
  public static Configuration forStream(JobConfig config, ReadableConfig cluster) {
    FlinkDefaults defaults = new FlinkDefaults(config, cluster);
    defaults.pin(
        CheckpointingOptions.CHECKPOINTING_CONSISTENCY_MODE,
        CheckpointingMode.EXACTLY_ONCE,
        "a replayed event would look like a duplicate");
    defaults.pin(
        CheckpointingOptions.ENABLE_UNALIGNED,
        false,
        "unaligned recovery reorders records and watermarks");
    defaults.prefer(CheckpointingOptions.CHECKPOINTING_INTERVAL, Duration.ofSeconds(30));
    Duration interval = defaults.effective(CheckpointingOptions.CHECKPOINTING_INTERVAL);
    // A third of the interval, so that setting a short interval is enough to get one.
    defaults.prefer(
        CheckpointingOptions.MIN_PAUSE_BETWEEN_CHECKPOINTS,
        Collections.min(List.of(Duration.ofSeconds(10), interval.dividedBy(3))));
    defaults.prefer(CheckpointingOptions.CHECKPOINTING_TIMEOUT, Duration.ofMinutes(10));
    defaults.prefer(CheckpointingOptions.MAX_CONCURRENT_CHECKPOINTS, 1);
    defaults.prefer(CheckpointingOptions.TOLERABLE_FAILURE_NUMBER, 3);
    defaults.prefer(
        CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
        ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION);
    defaults.prefer(CheckpointingOptions.INCREMENTAL_CHECKPOINTS, true);
    defaults.prefer(TaskManagerOptions.BUFFER_DEBLOAT_ENABLED, true);
    checkCommitsInTime(
        config.settings(),
        interval,
        defaults.effective(CheckpointingOptions.CHECKPOINTING_TIMEOUT));
    return defaults.result;
  }

  private static void checkCommitsInTime(Settings settings, Duration interval, Duration timeout) {
    if (interval.toMillis() < 10) {
      throw new SettingException(
          CheckpointingOptions.CHECKPOINTING_INTERVAL.key()
              + " must be at least 10ms: output commits with checkpoints");
    }
    if (settings.get(Keys.TRANSACTION_TIMEOUT).compareTo(interval.plus(timeout)) <= 0) {
      throw new SettingException(
          Keys.TRANSACTION_TIMEOUT.key()
              + " must be above the checkpoint interval and timeout together ("
              + Words.duration(interval.plus(timeout).toMillis())
              + "), or the broker could abort output that is about to commit");
    }
  }

  private <T> T effective(ConfigOption<T> option) {
    return result.getOptional(option).orElseGet(() -> cluster.get(option));
  }

  private <T> void prefer(ConfigOption<T> option, T value) {
    if (!result.contains(option) && cluster.getOptional(option).isEmpty()) {
      result.set(option, value);
    }
  }

  private <T> void pin(ConfigOption<T> option, T value, String why) {
    if (!result.getOptional(option).orElse(value).equals(value)) {
      throw new SettingException(option.key() + " must stay " + value + ": " + why);
    }
    result.set(option, value);
  }
}
