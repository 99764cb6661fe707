package io.riskdiag.job.operators;

import io.riskdiag.core.Slides;
import io.riskdiag.core.fleet.FleetCondition;
import io.riskdiag.core.fleet.FleetTally;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.state.Formats;
import io.riskdiag.job.state.Manifest;
import io.riskdiag.job.state.RuleState;
import io.riskdiag.model.RuleChange;
import io.riskdiag.model.row.FleetRow;
import io.riskdiag.model.row.Row;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.types.Either;
import org.apache.flink.util.OutputTag;

/** The one instance that joins all subtasks' tallies of a slide end into the fleet's row. */
public final class FleetOperator extends AbstractStreamOperator<Row>
    implements OneInputStreamOperator<Either<FleetTally, RuleChange>, Row> {
  private static final long serialVersionUID = 1L;

  public static final OutputTag<Either<FleetCondition, RuleChange>> CONDITIONS =
      new OutputTag<>(
          "conditions", Types.EITHER(Formats.CONDITION.typeInfo(), Formats.RULE_CHANGE.typeInfo()));

  private final Settings settings;
  private String inputId;
  private transient ListState<Manifest> manifest;
  private transient RuleState rules;
  private transient Slides slides;
  private transient NavigableMap<Long, FleetTally> waiting;
  private transient ListState<FleetTally> waitingState;
  private transient ListState<Long> lastIncidentState;
  // Metric reporters read these two on threads of their own.
  private volatile long lastIncidentAt = Slides.NEVER;
  private volatile long clock = Slides.NEVER;

  /**
   * @param inputId for the snapshots' manifest; empty keeps the one that is restored
   */
  public FleetOperator(Settings settings, String inputId) {
    this.settings = settings;
    this.inputId = inputId;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    rules = new RuleState(context.getOperatorStateStore(), settings);
    slides = settings.slides();
    waiting = new TreeMap<>();
    waitingState =
        context
            .getOperatorStateStore()
            .getListState(new ListStateDescriptor<>("tallies", Formats.TALLY.serializer()));
    lastIncidentState =
        context
            .getOperatorStateStore()
            .getListState(new ListStateDescriptor<>("last-incident", LongSerializer.INSTANCE));
    manifest = context.getOperatorStateStore().getListState(Manifest.state());
    if (inputId.isEmpty()) {
      manifest.get().forEach(restored -> inputId = restored.inputId());
    }
    waitingState.get().forEach(this::add);
    lastIncidentState.get().forEach(slideEnd -> lastIncidentAt = slideEnd);
  }

  @Override
  public void open() {
    long startedMs = System.currentTimeMillis();
    // Until the clock first moves, its delay is at least the time since the start.
    Meter.group(getRuntimeContext())
        .gauge(
            "clockDelayMs",
            () -> System.currentTimeMillis() - (clock == Slides.NEVER ? startedMs : clock));
    Meter.group(getRuntimeContext())
        .gauge(
            "guard", () -> clock != Slides.NEVER && slides.inWindow(lastIncidentAt, clock) ? 1 : 0);
  }

  @Override
  public void processElement(StreamRecord<Either<FleetTally, RuleChange>> record) {
    if (record.getValue().isLeft()) {
      add(record.getValue().left());
    } else {
      output.collect(
          CONDITIONS,
          new StreamRecord<>(
              Either.Right(rules.book.add(record.getValue().right(), Slides.NEVER))));
    }
  }

  private void add(FleetTally tally) {
    waiting.merge(tally.slideEnd(), tally, FleetTally::merge);
  }

  @Override
  public void processWatermark(Watermark watermark) {
    while (!waiting.isEmpty() && waiting.firstKey() - 1 <= watermark.getTimestamp()) {
      FleetTally tally = waiting.pollFirstEntry().getValue();
      FleetRow row =
          tally.conclude(lastIncidentAt, rules.book.at(null, tally.slideEnd()).fleet(), slides);
      if (row.incident()) {
        lastIncidentAt = tally.slideEnd();
      }
      output.collect(new StreamRecord<>(row));
      output.collect(CONDITIONS, new StreamRecord<>(Either.Left(FleetCondition.of(row))));
    }
    clock = watermark.getTimestamp() + 1;
    output.emitWatermark(watermark);
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    rules.snapshot(clock);
    waitingState.update(List.copyOf(waiting.values()));
    lastIncidentState.update(List.of(lastIncidentAt));
    manifest.update(
        List.of(new Manifest(System.currentTimeMillis(), inputId, settings.withoutSecrets())));
  }
}
