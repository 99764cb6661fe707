package io.riskdiag.job.state;

import io.riskdiag.core.Slides;
import io.riskdiag.core.rules.RuleBook;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.model.RuleChange;
import org.apache.flink.api.common.state.BroadcastState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeutils.base.LongSerializer;

/** A stage's rule book, kept in broadcast state. */
public final class RuleState {
  public final RuleBook book;
  private final BroadcastState<Long, RuleChange> stored;

  public RuleState(OperatorStateStore store, Settings settings) throws Exception {
    book = new RuleBook(settings);
    stored =
        store.getBroadcastState(
            new MapStateDescriptor<>(
                "rules", LongSerializer.INSTANCE, Formats.RULE_CHANGE.serializer()));
    stored.immutableEntries().forEach(entry -> book.add(entry.getValue(), Slides.NEVER));
  }

  public void snapshot(long evaluatedThrough) throws Exception {
    stored.clear();
    long key = 0;
    for (RuleChange change : book.keepFrom(evaluatedThrough)) {
      stored.put(key++, change);
    }
  }
}
