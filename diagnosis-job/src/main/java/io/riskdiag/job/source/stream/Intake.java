package io.riskdiag.job.source.stream;

import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.connector.source.SourceOutput;

/** An output that takes messages from Flink's reader, and has no use for its times and idleness. */
interface Intake<M> extends SourceOutput<M> {
  @Override
  default void collect(M message, long timestampMs) {
    collect(message);
  }

  @Override
  default void emitWatermark(Watermark watermark) {}

  @Override
  default void markIdle() {}

  @Override
  default void markActive() {}
}
