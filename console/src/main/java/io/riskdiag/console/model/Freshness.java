package io.riskdiag.console.model;

import io.riskdiag.core.Words;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.job.config.FlinkDefaults;
import io.riskdiag.job.config.JobConfig;
import io.riskdiag.model.row.FleetRow;
import java.time.Duration;
import java.time.Instant;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * How far the rows can be trusted to be the present.
 *
 * @param asOf the end of the newest window
 */
public record Freshness(State state, @Nullable Instant asOf, String message) {
  public enum State {
    LIVE,
    STALE,
    EMPTY,
    FILE
  }

  /**
   * @param allowance the longest that a running job's newest window can be old; null for a file
   */
  public static Freshness of(@Nullable FleetRow newest, Instant now, @Nullable Duration allowance) {
    if (newest == null) {
      return new Freshness(
          State.EMPTY,
          null,
          "There is no diagnosis yet. The job has not run, or has had no event.");
    }
    Instant asOf = newest.windowEnd();
    if (allowance == null) {
      return new Freshness(
          State.FILE,
          asOf,
          "This is a result of diagnose, whose last window ends at " + asOf + ".");
    }
    Duration age = Duration.between(asOf, now);
    return age.compareTo(allowance) <= 0
        ? new Freshness(
            State.LIVE,
            asOf,
            "Live. The newest window ended " + Words.roughly(age.toMillis()) + " ago.")
        : new Freshness(
            State.STALE,
            asOf,
            "Not current: the newest window ended "
                + Words.roughly(age.toMillis())
                + " ago. The job is stopped or catching up, or all input has stopped; run riskdiag doctor.");
  }

  /** A slide, the waits for stragglers and for a quiet partition, and two checkpoints. */
  public static Duration allowance(JobConfig config) {
    Duration interval =
        FlinkDefaults.forStream(config, new Configuration())
            .get(CheckpointingOptions.CHECKPOINTING_INTERVAL);
    return config
        .settings()
        .get(Keys.WINDOW_SLIDE)
        .plus(config.settings().get(Keys.OUT_OF_ORDERNESS))
        .plus(config.settings().get(Keys.IDLE_TIMEOUT))
        .plus(interval.multipliedBy(2));
  }
}
