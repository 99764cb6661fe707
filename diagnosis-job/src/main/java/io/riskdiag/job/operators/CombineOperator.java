package io.riskdiag.job.operators;

import io.riskdiag.core.Slides;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.source.Reading;
import io.riskdiag.job.state.Formats;
import io.riskdiag.job.state.Parcel;
import io.riskdiag.model.Event;
import io.riskdiag.model.row.Row;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.util.OutputTag;

/**
 * Combines events into slide summaries on the heap, ahead of the shuffle, so that no event touches
 * state. It holds nothing across a checkpoint barrier, and nothing behind its own watermark for
 * more than a moment.
 */
public final class CombineOperator extends AbstractStreamOperator<Parcel>
    implements OneInputStreamOperator<Reading, Parcel> {
  private static final long serialVersionUID = 1L;
  private static final long MAX_BUFFER_BYTES = 128L << 20;
  private static final long STRAGGLER_DELAY_MS = 50;

  public static final OutputTag<Row> DEAD_LETTERS =
      new OutputTag<>("dead-letters", Formats.ROW.typeInfo());

  /** At the end of input: the time of the newest event that this subtask knows of. */
  public static final OutputTag<Long> NEWEST_EVENT = new OutputTag<>("newest-event", Types.LONG);

  private final Settings settings;
  private transient Slides slides;
  private transient SlideBuffer buffer;
  private transient long maxBufferBytes;
  private transient ListState<Long> newestEventState;
  private transient Meter events;
  private transient Meter skipped;
  private transient Meter deadLetters;
  private long newestEventMs = Slides.NEVER;
  private long forwardedThrough = Slides.NEVER;
  private boolean awaitsStragglers;

  public CombineOperator(Settings settings) {
    this.settings = settings;
    chainingStrategy = ChainingStrategy.ALWAYS;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    newestEventState =
        context
            .getOperatorStateStore()
            .getUnionListState(new ListStateDescriptor<>("newest-event", LongSerializer.INSTANCE));
    for (long timeMs : newestEventState.get()) {
      newestEventMs = Math.max(newestEventMs, timeMs);
    }
  }

  @Override
  public void open() {
    slides = settings.slides();
    buffer =
        new SlideBuffer(
            new BatchOffsetAggregator(settings.get(Keys.NUMBERING)),
            slides,
            parcel -> output.collect(new StreamRecord<>(parcel)));
    // All subtasks may share one JVM, and together take at most a sixth of its heap.
    maxBufferBytes =
        Math.min(
            MAX_BUFFER_BYTES,
            Runtime.getRuntime().maxMemory()
                / 6
                / getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks());
    events = new Meter(Meter.EVENTS, getRuntimeContext());
    skipped = new Meter(Meter.SKIPPED, getRuntimeContext());
    deadLetters = new Meter("deadLetters", getRuntimeContext());
  }

  @Override
  public void processElement(StreamRecord<Reading> record) {
    Reading reading = record.getValue();
    if (reading.deadLetter() != null) {
      deadLetters.add(1);
      output.collect(DEAD_LETTERS, new StreamRecord<Row>(reading.deadLetter()));
    }
    if (reading.event() != null) {
      add(reading.event());
    } else if (reading.deadLetter() == null) {
      skipped.add(1);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Flink fails the task if a timer throws
  private void add(Event event) {
    events.add(1);
    newestEventMs = Math.max(newestEventMs, event.timestampMs());
    buffer.add(event);
    if (buffer.bytes() > maxBufferBytes) {
      buffer.shrinkTo(maxBufferBytes * 3 / 4);
    }
    if (event.timestampMs() < forwardedThrough && !awaitsStragglers) {
      // The job's clock can pass a slide end without this subtask's, so these cannot wait for it.
      awaitsStragglers = true;
      getProcessingTimeService()
          .registerTimer(
              System.currentTimeMillis() + STRAGGLER_DELAY_MS,
              time -> {
                awaitsStragglers = false;
                buffer.flushThrough(forwardedThrough);
              });
    }
  }

  @Override
  public void processWatermark(Watermark watermark) {
    if (watermark.getTimestamp() == Long.MAX_VALUE) {
      buffer.shrinkTo(0);
      output.collect(NEWEST_EVENT, new StreamRecord<>(newestEventMs));
      output.emitWatermark(watermark);
      return;
    }
    long slideEnd = slides.atOrBefore(Math.max(watermark.getTimestamp(), Slides.NEVER) + 1);
    if (slideEnd > forwardedThrough) {
      forwardedThrough = slideEnd;
      buffer.flushThrough(slideEnd);
      output.emitWatermark(new Watermark(slideEnd - 1));
    }
  }

  /** Once this subtask is idle the clock moves on without it. */
  @Override
  public void processWatermarkStatus(WatermarkStatus status) throws Exception {
    if (status.isIdle()) {
      buffer.shrinkTo(0);
    }
    super.processWatermarkStatus(status);
  }

  @Override
  public void prepareSnapshotPreBarrier(long checkpointId) {
    buffer.shrinkTo(0);
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    newestEventState.update(List.of(newestEventMs));
  }
}
