package io.riskdiag.job.operators;

import static java.util.Objects.requireNonNull;

import io.riskdiag.core.Outlet;
import io.riskdiag.core.Slides;
import io.riskdiag.core.fleet.FleetCondition;
import io.riskdiag.core.migration.Docket;
import io.riskdiag.core.migration.Migration;
import io.riskdiag.core.migration.StandingState;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.state.Formats;
import io.riskdiag.job.state.Packed;
import io.riskdiag.job.state.Parcel;
import io.riskdiag.model.RuleChange;
import io.riskdiag.model.row.Decision;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.flink.api.common.state.BroadcastState;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.types.Either;
import org.jspecify.annotations.Nullable;

/**
 * Runs each merchant's migration. Its clock is the lower of its inputs' watermarks, so the fleet's
 * condition at a slide end is always here before a docket of that slide end is opened.
 */
public final class MigrateOperator extends MerchantOperator<Either<FleetCondition, RuleChange>> {
  private static final long serialVersionUID = 1L;

  private transient BroadcastState<Long, FleetCondition> fleet;
  private transient ValueState<StandingState> standings;
  private transient ListState<Decision> histories;
  private transient Outlet outlet;

  /**
   * Set while a calm docket can matter: while the merchant is above its floor, or a docket that
   * could put it there is waiting. It holds the slide end of the last such docket.
   */
  private transient ValueState<Long> watched;

  public MigrateOperator(Settings settings) {
    super(settings);
  }

  public static ValueStateDescriptor<StandingState> standingState() {
    return new ValueStateDescriptor<>("standing", Formats.STANDING.serializer());
  }

  public static ListStateDescriptor<Decision> historyState() {
    return new ListStateDescriptor<>("history", Formats.DECISION.serializer());
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    super.initializeState(context);
    fleet =
        context
            .getOperatorStateStore()
            .getBroadcastState(
                new MapStateDescriptor<>(
                    "fleet", LongSerializer.INSTANCE, Formats.CONDITION.serializer()));
  }

  @Override
  public void open() throws Exception {
    super.open();
    Meters<Decision.Status> decisions =
        new Meters<>("decisions", "status", Decision.Status.values(), getRuntimeContext());
    standings = getKeyedStateStore().getState(standingState());
    histories = getKeyedStateStore().getListState(historyState());
    watched =
        getKeyedStateStore()
            .getState(new ValueStateDescriptor<>("watched", LongSerializer.INSTANCE));
    outlet =
        new StreamOutlet(
            row -> {
              if (row instanceof Decision decision) {
                decisions.count(decision.status());
              }
              output.collect(new StreamRecord<>(row));
            },
            getRuntimeContext(),
            Outlet.Count.COMMANDS_REPEATED,
            Outlet.Count.COMMANDS_OUTDATED,
            Outlet.Count.RESULTS_IGNORED);
  }

  @Override
  public void processElement1(StreamRecord<Parcel> record) throws Exception {
    List<Packed> dockets = record.getValue().items();
    if (!dockets.stream().allMatch(docket -> Formats.DOCKET.decode(docket.bytes()).isCalm())) {
      watched.update(dockets.get(dockets.size() - 1).slideEnd());
    } else if (watched.value() == null) {
      return;
    }
    agenda.add(dockets, evaluatedThrough);
  }

  @Override
  public void processElement2(StreamRecord<Either<FleetCondition, RuleChange>> record)
      throws Exception {
    if (record.getValue().isLeft()) {
      fleet.put(record.getValue().left().slideEnd(), record.getValue().left());
    } else {
      rules.book.add(record.getValue().right(), Slides.NEVER);
    }
  }

  @Override
  public void processWatermark(Watermark watermark) throws Exception {
    advanceTo(watermark.getTimestamp() + 1);
  }

  @Override
  void work(String merchantId, long from, long through) throws Exception {
    StandingState standing = Objects.requireNonNullElseGet(standings.value(), StandingState::new);
    List<Decision> history = new ArrayList<>();
    histories.get().forEach(history::add);
    Deque<Packed> due = agenda.takeThrough(through);
    Function<Long, Migration> under =
        slideEnd ->
            new Migration(
                merchantId,
                standing,
                history,
                rules.book.at(merchantId, slideEnd).migration(),
                outlet);
    boolean stepped = false;
    boolean historyChanged = false;
    for (long at = from; at <= through; ) {
      // A deadline holds only as long as the rules that it follows from.
      Migration migration = under.apply(at);
      long docketAt = due.isEmpty() ? Slides.NOT_DUE : due.getFirst().slideEnd();
      long now = Math.min(docketAt, Math.max(at, deadline(migration)));
      long change = rules.book.nextChange(merchantId, at);
      if (now >= change || now > through) {
        at = change;
        continue;
      }
      migration.step(
          now,
          now == docketAt ? Formats.DOCKET.decode(due.removeFirst().bytes()) : Docket.EMPTY,
          this::fleetAt);
      stepped = true;
      historyChanged |= migration.historyChanged();
      at = now + slides.slideMs();
    }
    if (stepped) {
      store(standing, historyChanged ? history : null, through);
    }
    long deadline = deadline(under.apply(through));
    if (deadline != Slides.NOT_DUE) {
      // Looks again at the next slide, since a change that is yet to come can bring the deadline
      // nearer.
      agenda.wakeAt(
          Math.min(
              Math.min(deadline, rules.book.nextChange(merchantId, through)),
              target + slides.slideMs()));
    }
  }

  private long deadline(Migration migration) {
    long deadline = migration.nextDeadline();
    return deadline == Slides.NOT_DUE ? deadline : slides.atOrAfter(deadline);
  }

  private void store(StandingState standing, @Nullable List<Decision> changedHistory, long through)
      throws Exception {
    if (!standing.isBlank()) {
      standings.update(standing);
    }
    if (changedHistory != null) {
      histories.update(changedHistory);
    }
    if (!standing.isAboveFloor()
        && Objects.requireNonNullElse(watched.value(), Slides.NOT_DUE) <= through) {
      watched.clear();
    }
  }

  private FleetCondition fleetAt(long slideEnd) {
    try {
      return requireNonNull(fleet.get(slideEnd));
    } catch (Exception e) {
      throw new IllegalStateException("no fleet row for " + Instant.ofEpochMilli(slideEnd), e);
    }
  }

  @Override
  void completed(long slideEnd) throws Exception {
    for (Iterator<Map.Entry<Long, FleetCondition>> rows = fleet.iterator(); rows.hasNext(); ) {
      if (rows.next().getKey() <= slideEnd) {
        rows.remove();
      }
    }
  }
}
