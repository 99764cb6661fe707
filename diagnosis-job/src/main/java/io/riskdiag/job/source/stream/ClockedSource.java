package io.riskdiag.job.source.stream;

import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.source.Reading;
import io.riskdiag.job.state.Formats;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * Flink's source for a broker, with the stream clock and exact positions. Its state is that of the
 * source within.
 *
 * <p>Flink's own idleness is not used. It takes an outage for silence, never passes the highest
 * watermark, and ignores a partition that wakes behind the clock.
 */
public final class ClockedSource<M, S extends SourceSplit, E> implements Source<Reading, S, E> {
  private static final long serialVersionUID = 1L;

  private final Connector<M, S> connector;
  private final Source<M, S, E> inner;
  private final Settings settings;
  private final HashMap<String, Position> floors;

  private ClockedSource(
      Connector<M, S> connector,
      Source<M, S, E> inner,
      Settings settings,
      Map<String, Position> floors) {
    this.connector = connector;
    this.inner = inner;
    this.settings = settings;
    this.floors = new HashMap<>(floors);
  }

  /**
   * @param floors by partition, a position before which nothing is read
   */
  public static <M, S extends SourceSplit> DataStream<Reading> read(
      StreamExecutionEnvironment env,
      Connector<M, S> connector,
      Settings settings,
      Map<String, Position> floors) {
    return env.fromSource(
            new ClockedSource<>(connector, connector.source(), settings, floors),
            WatermarkStrategy.noWatermarks(),
            "input",
            Formats.READING.typeInfo())
        .uid(connector.uid());
  }

  @Override
  public SourceReader<Reading, S> createReader(SourceReaderContext context) throws Exception {
    return new ClockedReader<>(inner.createReader(context), context, connector, settings, floors);
  }

  @Override
  public SplitEnumerator<S, E> createEnumerator(SplitEnumeratorContext<S> context)
      throws Exception {
    return new Timekeeper<>(inner.createEnumerator(context), context, ClockRules.from(settings));
  }

  @Override
  public SplitEnumerator<S, E> restoreEnumerator(SplitEnumeratorContext<S> context, E state)
      throws Exception {
    return new Timekeeper<>(
        inner.restoreEnumerator(context, state), context, ClockRules.from(settings));
  }

  @Override
  public Boundedness getBoundedness() {
    return inner.getBoundedness();
  }

  @Override
  public SimpleVersionedSerializer<S> getSplitSerializer() {
    return inner.getSplitSerializer();
  }

  @Override
  public SimpleVersionedSerializer<E> getEnumeratorCheckpointSerializer() {
    return inner.getEnumeratorCheckpointSerializer();
  }
}
