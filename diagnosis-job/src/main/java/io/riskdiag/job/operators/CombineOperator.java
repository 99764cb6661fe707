package io.riskdiag.job.operators;

import io.riskdiag.core.Slides;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.source.Reading;
import io.riskdiag.job.state.Agenda;
import io.riskdiag.job.state.Formats;
import io.riskdiag.job.state.Parcel;
import io.riskdiag.model.Event;
import io.riskdiag.model.row.DeadLetter;
import io.riskdiag.model.row.Row;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.runtime.io.AvailabilityProvider;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;

/**
 * Combines events into slide summaries on the heap, ahead of the shuffle, so that no event touches
 * state. It holds nothing across a checkpoint barrier, and nothing behind its own watermark for
 * more than a moment.
 *
 * <p>While a backlog pours in, the watermark moves a page at a time, so that each merchant is
 * loaded once for many slides. No reader waits longer for that: output shows only at a checkpoint,
 * and the watermark catches up before each, or as soon as the input pauses.
 */
public final class CombineOperator extends AbstractStreamOperator<Parcel>
    implements OneInputStreamOperator<Reading, Parcel> {
  private static final long serialVersionUID = 1L;
  private static final long MAX_BUFFER_BYTES = 96L << 20;
  private static final long BACKLOG_FROM_MS = Duration.ofMinutes(2).toMillis();
  private static final long LOOK_EVERY_MS = 200;

  public static final OutputTag<Row> DEAD_LETTERS =
      new OutputTag<>("dead-letters", Formats.ROW.typeInfo());

  /** At the end of input: the time of the newest event that this subtask knows of. */
  public static final OutputTag<Long> NEWEST_EVENT = new OutputTag<>("newest-event", Types.LONG);

  private final Settings settings;
  private transient Slides slides;
  private transient SlideBuffer buffer;
  private transient ListState<Long> newestEventState;
  private transient Meter events;
  private transient Meter skipped;
  private transient Meters<DeadLetter.Reason> deadLetters;
  private long newestEventMs = Slides.NEVER;

  /** The last slide end that the source's clock has passed, and the last that was passed on. */
  private long clock = Slides.NEVER;

  private long forwarded = Slides.NEVER;

  private int quietLooks;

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
  @SuppressWarnings("FutureReturnValueIgnored") // Flink fails the task if a timer throws
  public void open() {
    slides = settings.slides();
    // All subtasks may share one JVM, and their buffers together take at most a quarter of its
    // heap.
    long share =
        Runtime.getRuntime().maxMemory()
            / 8
            / getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks();
    buffer =
        new SlideBuffer(
            new BatchOffsetAggregator(settings.get(Keys.NUMBERING)),
            slides,
            Math.min(MAX_BUFFER_BYTES, share),
            parcel -> output.collect(new StreamRecord<>(parcel)));
    events = new Meter(Meter.EVENTS, getRuntimeContext());
    skipped = new Meter(Meter.SKIPPED, getRuntimeContext());
    deadLetters =
        new Meters<>("deadLetters", "reason", DeadLetter.Reason.values(), getRuntimeContext());
    getProcessingTimeService().scheduleWithFixedDelay(time -> look(), LOOK_EVERY_MS, LOOK_EVERY_MS);
  }

  @Override
  public void processElement(StreamRecord<Reading> record) {
    Reading reading = record.getValue();
    if (reading.deadLetter() != null) {
      deadLetters.count(reading.deadLetter().reason());
      output.collect(DEAD_LETTERS, new StreamRecord<Row>(reading.deadLetter()));
    }
    Event event = reading.event();
    if (event != null) {
      events.add(1);
      newestEventMs = Math.max(newestEventMs, event.timestampMs());

      quietLooks = 0;
      buffer.add(event);
    } else if (reading.deadLetter() == null) {
      skipped.add(1);
    }
  }

  private void look() {
    // Back-pressure also stops the input, but is no pause.
    boolean free =
        Arrays.stream(getContainingTask().getEnvironment().getAllWriters())
            .allMatch(AvailabilityProvider::isAvailable);
    quietLooks = free ? quietLooks + 1 : 0;
    if (quietLooks > 2) {
      forward(clock);
    }
  }

  @Override
  public void processWatermark(Watermark watermark) {
    if (watermark.getTimestamp() == Long.MAX_VALUE) {
      buffer.flushThrough(Long.MAX_VALUE);
      output.collect(NEWEST_EVENT, new StreamRecord<>(newestEventMs));
      output.emitWatermark(watermark);
      forwarded = Long.MAX_VALUE;
      return;
    }
    clock = slides.atOrBefore(Math.max(watermark.getTimestamp(), Slides.NEVER) + 1);
    boolean backlog =
        getOperatorConfig().isCheckpointingEnabled()
            && System.currentTimeMillis() - clock > BACKLOG_FROM_MS;
    forward(
        backlog ? Agenda.pageStart(clock + slides.slideMs(), slides) - slides.slideMs() : clock);
  }

  private void forward(long slideEnd) {
    if (slideEnd > forwarded) {
      forwarded = slideEnd;
      buffer.flushThrough(slideEnd);
      output.emitWatermark(new Watermark(slideEnd - 1));
    }
  }

  @Override
  public void prepareSnapshotPreBarrier(long checkpointId) {

    buffer.flushThrough(Long.MAX_VALUE);
    forward(clock);
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    newestEventState.update(List.of(newestEventMs));
  }
}
