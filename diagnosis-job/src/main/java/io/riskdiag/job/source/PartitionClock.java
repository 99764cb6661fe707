package io.riskdiag.job.source;

import static java.util.Objects.requireNonNull;

import io.riskdiag.core.Slides;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import java.time.Duration;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;

/**
 * One partition's clock. Only accepted events move it, and never past the time of their receipt, so
 * that a producer whose clock is ahead cannot make everyone else late.
 *
 * <p>While a backlog pours in, the clock is told only every few seconds. Each merchant is then
 * loaded once for many slides, and no one waits for rows that are already old.
 */
final class PartitionClock implements WatermarkGenerator<Reading> {
  private static final long BACKLOG_FROM_MS = Duration.ofMinutes(2).toMillis();
  private static final long BACKLOG_TICK_MS = 5000;

  private final long outOfOrdernessMs;
  private long highestMs = Slides.NEVER;
  private long highestAtLastLookMs = Slides.NEVER;
  private long lastTick = System.currentTimeMillis() / BACKLOG_TICK_MS;

  private PartitionClock(long outOfOrdernessMs) {
    this.outOfOrdernessMs = outOfOrdernessMs;
  }

  static WatermarkStrategy<Reading> strategy(Settings settings) {
    long outOfOrdernessMs = settings.millis(Keys.OUT_OF_ORDERNESS);
    WatermarkStrategy<Reading> clocks = context -> new PartitionClock(outOfOrdernessMs);
    WatermarkStrategy<Reading> idling = clocks.withIdleness(settings.get(Keys.IDLE_TIMEOUT));
    return context -> new AcceptedOnly(idling.createWatermarkGenerator(context));
  }

  @Override
  public void onEvent(Reading reading, long brokerMs, WatermarkOutput output) {
    highestMs =
        Math.max(
            highestMs,
            Math.min(requireNonNull(reading.event()).timestampMs(), reading.receivedMs()));
  }

  @Override
  public void onPeriodicEmit(WatermarkOutput output) {
    long nowMs = System.currentTimeMillis();
    boolean pouringIn = highestMs != highestAtLastLookMs && nowMs - highestMs > BACKLOG_FROM_MS;
    highestAtLastLookMs = highestMs;
    // Ticks are aligned to the wall clock, so that all partitions move together.
    if (highestMs != Slides.NEVER && (!pouringIn || nowMs / BACKLOG_TICK_MS != lastTick)) {
      lastTick = nowMs / BACKLOG_TICK_MS;
      output.emitWatermark(new Watermark(highestMs - outOfOrdernessMs - 1));
    }
  }

  /** Hides rejected messages, so that a partition with nothing else goes idle. */
  private record AcceptedOnly(WatermarkGenerator<Reading> clock)
      implements WatermarkGenerator<Reading> {
    @Override
    public void onEvent(Reading reading, long brokerMs, WatermarkOutput output) {
      if (reading.event() != null) {
        clock.onEvent(reading, brokerMs, output);
      }
    }

    @Override
    public void onPeriodicEmit(WatermarkOutput output) {
      clock.onPeriodicEmit(output);
    }
  }
}
