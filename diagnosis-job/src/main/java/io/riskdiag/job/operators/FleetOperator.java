package io.riskdiag.job.operators;

import io.riskdiag.core.Slides;
import io.riskdiag.core.fleet.FleetCondition;
import io.riskdiag.core.fleet.FleetRules;
import io.riskdiag.core.fleet.FleetTally;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.state.Formats;
import io.riskdiag.job.state.Manifest;
import io.riskdiag.model.row.FleetRow;
import io.riskdiag.model.row.Row;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;

/** The one instance that joins all subtasks' tallies of a slide end into the fleet's row. */
public final class FleetOperator extends AbstractStreamOperator<Row>
    implements OneInputStreamOperator<FleetTally, Row> {
  private static final long serialVersionUID = 1L;

  public static final OutputTag<FleetCondition> CONDITIONS =
      new OutputTag<>("conditions", Formats.CONDITION.typeInfo());

  private final Settings settings;
  private String inputId;
  private transient ListState<Manifest> manifest;
  private transient FleetRules rules;
  private transient Slides slides;
  private transient NavigableMap<Long, FleetTally> waiting;
  private transient ListState<FleetTally> waitingState;
  private transient ListState<Long> lastIncidentState;
  private long lastIncidentAt = Slides.NEVER;

  /**
   * @param inputId for the snapshots' manifest; empty keeps the one that is restored
   */
  public FleetOperator(Settings settings, String inputId) {
    this.settings = settings;
    this.inputId = inputId;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    rules = FleetRules.from(settings);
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
  public void processElement(StreamRecord<FleetTally> record) {
    add(record.getValue());
  }

  private void add(FleetTally tally) {
    waiting.merge(tally.slideEnd(), tally, FleetTally::merge);
  }

  @Override
  public void processWatermark(Watermark watermark) {
    while (!waiting.isEmpty() && waiting.firstKey() - 1 <= watermark.getTimestamp()) {
      FleetTally tally = waiting.pollFirstEntry().getValue();
      FleetRow row = tally.conclude(lastIncidentAt, rules, slides);
      if (row.incident()) {
        lastIncidentAt = tally.slideEnd();
      }
      output.collect(new StreamRecord<>(row));
      output.collect(CONDITIONS, new StreamRecord<>(FleetCondition.of(row)));
    }
    output.emitWatermark(watermark);
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    waitingState.update(List.copyOf(waiting.values()));
    lastIncidentState.update(List.of(lastIncidentAt));
    manifest.update(
        List.of(new Manifest(System.currentTimeMillis(), inputId, settings.withoutSecrets())));
  }
}
