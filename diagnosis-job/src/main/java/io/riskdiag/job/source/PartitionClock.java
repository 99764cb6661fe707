package io.riskdiag.job.source;

import static java.util.Objects.requireNonNull;

import io.riskdiag.core.Slides;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;

/**
 * One partition's clock. Only accepted events move it, and never past the time of their receipt, so
 * that a producer whose clock is ahead cannot make everyone else late.
 */
final class PartitionClock implements WatermarkGenerator<Reading> {
  private final long outOfOrdernessMs;
  private long highestMs = Slides.NEVER;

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
    if (highestMs != Slides.NEVER) {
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
