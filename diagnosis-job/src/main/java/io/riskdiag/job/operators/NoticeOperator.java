package io.riskdiag.job.operators;

import io.riskdiag.core.rules.RuleReader;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.source.RuleFeed;
import io.riskdiag.job.state.Formats;
import io.riskdiag.job.state.Notice;
import io.riskdiag.model.parse.Parsed;
import io.riskdiag.model.parse.RuleParser;
import io.riskdiag.model.row.DeadLetter;
import io.riskdiag.model.row.Row;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;

/**
 * The one instance that speaks to every subtask of the diagnosis. It reads the rule changes, each
 * once, and passes on what the readers know at the end of input.
 *
 * <p>The diagnosis waits for {@link Notice.RulesLoaded} at every start, so a backlog is never
 * evaluated ahead of the changes that govern it.
 */
public final class NoticeOperator extends AbstractStreamOperator<Notice>
    implements OneInputStreamOperator<Long, Notice> {
  private static final long serialVersionUID = 1L;
  private static final long LOOK_EVERY_MS = 250;

  public static final OutputTag<Row> DEAD_LETTERS =
      new OutputTag<>("rule-letters", Formats.ROW.typeInfo());

  private final Settings settings;
  private final RuleFeed feed;
  private transient RuleReader reader;
  private transient ListState<String> readState;
  private transient Set<String> read;
  private transient Meter rejected;
  private boolean loaded;

  public NoticeOperator(Settings settings, RuleFeed feed) {
    this.settings = settings;
    this.feed = feed;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    readState =
        context
            .getOperatorStateStore()
            .getListState(new ListStateDescriptor<>("rules-read", StringSerializer.INSTANCE));
    read = new HashSet<>();
    readState.get().forEach(read::add);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // Flink fails the task if a timer throws
  public void open() {
    reader = new RuleReader(settings);
    rejected = new Meter("rulesRejected", getRuntimeContext());
    getProcessingTimeService().scheduleWithFixedDelay(time -> look(), 0, LOOK_EVERY_MS);
  }

  private void look() {
    if (loaded) {
      feed.readNew(this::take);
      return;
    }
    Set<String> present = new HashSet<>();
    feed.readAll(
        message -> {
          present.add(message.id());
          take(message);
        });
    read.retainAll(present);
    loaded = true;
    output.collect(new StreamRecord<>(new Notice.RulesLoaded()));
  }

  private void take(RuleFeed.Message message) {
    if (!read.add(message.id())) {
      return;
    }
    RuleParser.Result result = reader.read(message.value());
    if (result.change() != null) {
      output.collect(new StreamRecord<>(new Notice.Change(result.change())));
    } else if (result.fault() != null) {
      rejected.add(1);
      output.collect(
          DEAD_LETTERS,
          new StreamRecord<Row>(
              DeadLetter.of(
                  new Parsed(null, result.fault()),
                  message.source(),
                  ByteBuffer.wrap(message.value()),
                  message.value().length)));
    }
  }

  @Override
  public void processElement(StreamRecord<Long> newestEvent) {
    output.collect(new StreamRecord<>(new Notice.NewestEvent(newestEvent.getValue())));
  }

  @Override
  public void processWatermark(Watermark watermark) {
    if (watermark.getTimestamp() == Long.MAX_VALUE) {
      look();
      output.emitWatermark(watermark);
    }
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    readState.update(List.copyOf(read));
  }

  @Override
  public void close() {
    feed.close();
  }
}
