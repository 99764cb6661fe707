package io.riskdiag.job.operators;

import io.riskdiag.core.Outlet;
import io.riskdiag.core.Slides;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.core.diagnosis.Merchant;
import io.riskdiag.core.fleet.FleetTally;
import io.riskdiag.core.ledger.LedgerBook;
import io.riskdiag.core.ledger.Shelf;
import io.riskdiag.core.migration.Docket;
import io.riskdiag.core.migration.Verdict;
import io.riskdiag.core.rules.Rules;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.core.slide.SlideSummary;
import io.riskdiag.job.state.Formats;
import io.riskdiag.job.state.Notice;
import io.riskdiag.job.state.Packed;
import io.riskdiag.job.state.Parcel;
import io.riskdiag.job.state.StateShelf;
import io.riskdiag.model.RuleChange;
import io.riskdiag.model.row.Diagnosis;
import io.riskdiag.model.row.Finding;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.types.Either;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates each merchant's windows. Rows go to the main output, tallies to the fleet, and dockets
 * to migration. The broadcast input brings rule changes and, at the end of input, the time of the
 * newest event.
 *
 * <p>This is the one place that decides what is late and where input ends: later stages see a
 * watermark that never passes the last evaluation. They get rule changes from here too, on the
 * channel of that watermark, and so always ahead of what the changes govern.
 */
public final class DiagnoseOperator extends MerchantOperator<Notice> {
  private static final long serialVersionUID = 1L;

  public static final OutputTag<Either<FleetTally, RuleChange>> TALLIES =
      new OutputTag<>(
          "tallies", Types.EITHER(Formats.TALLY.typeInfo(), Formats.RULE_CHANGE.typeInfo()));
  public static final OutputTag<Parcel> DOCKETS =
      new OutputTag<>("dockets", Formats.PARCEL.typeInfo());

  private transient Meters<Finding.Code> findings;
  private transient BatchOffsetAggregator aggregator;
  private transient ValueState<Merchant> merchants;
  private transient Shelf shelf;
  private transient Outlet outlet;
  private transient Meter lateRecords;
  private transient Encoder encoder;

  /** Empty between watermarks, and so at every checkpoint. */
  private transient Map<Long, FleetTally> tallies;

  private long newestEventMs = Slides.NEVER;
  private int endedInputs;
  private boolean rulesLoaded;
  private long clock = Slides.NEVER;

  public DiagnoseOperator(Settings settings) {
    super(settings);
  }

  public static ValueStateDescriptor<Merchant> merchantState() {
    return new ValueStateDescriptor<>("merchant", Formats.MERCHANT.serializer());
  }

  @Override
  public void open() throws Exception {
    super.open();
    findings = new Meters<>("findings", "code", Finding.Code.values(), getRuntimeContext());
    aggregator = new BatchOffsetAggregator(settings.get(Keys.NUMBERING));
    merchants = getKeyedStateStore().getState(merchantState());
    shelf = new StateShelf(getKeyedStateStore());
    outlet =
        new StreamOutlet(
            row -> output.collect(new StreamRecord<>(row)),
            getRuntimeContext(),
            Outlet.Count.HOLES_LET_GO,
            Outlet.Count.LEDGERS_EVICTED);
    lateRecords = new Meter("lateTransactions", getRuntimeContext());
    encoder = new Encoder();
    tallies = new HashMap<>();
  }

  @Override
  public void processElement1(StreamRecord<Parcel> record) throws Exception {
    List<Packed> items = record.getValue().items();
    items.replaceAll(item -> item.slideEnd() <= evaluatedThrough ? movedOn(item) : item);
    agenda.add(items, evaluatedThrough);
  }

  /** A late summary counts in the next slide to be evaluated. */
  private Packed movedOn(Packed item) {
    SlideSummary late = Formats.SUMMARY.decode(item.bytes());
    late.markLate();
    lateRecords.add(late.late());
    return new Packed(evaluatedThrough + slides.slideMs(), aggregator.getResult(late));
  }

  @Override
  public void processElement2(StreamRecord<Notice> record) throws Exception {
    if (record.getValue() instanceof Notice.NewestEvent newest) {
      newestEventMs = Math.max(newestEventMs, newest.timeMs());
    } else if (record.getValue() instanceof Notice.Change notice) {
      RuleChange change = rules.book.add(notice.change(), evaluatedThrough);
      if (getRuntimeContext().getTaskInfo().getIndexOfThisSubtask() == 0) {
        output.collect(TALLIES, new StreamRecord<>(Either.Right(change)));
      }
    } else {
      rulesLoaded = true;
      advanceTo(clock);
    }
  }

  @Override
  public void processWatermark1(Watermark watermark) throws Exception {
    if (watermark.getTimestamp() == Long.MAX_VALUE) {
      inputEnded();
    } else {
      clock = watermark.getTimestamp() + 1;
      if (rulesLoaded) {
        advanceTo(clock);
      }
    }
  }

  @Override
  public void processWatermark2(Watermark watermark) throws Exception {
    if (watermark.getTimestamp() == Long.MAX_VALUE) {
      inputEnded();
    }
  }

  private void inputEnded() throws Exception {
    endOfInput = ++endedInputs == 2;
    if (endOfInput && newestEventMs != Slides.NEVER) {
      advanceTo(Math.max(slides.endOf(newestEventMs), evaluatedThrough) + slides.slideMs());
    }
  }

  @Override
  void work(String merchantId, long from, long through) throws Exception {
    Merchant merchant = Objects.requireNonNullElseGet(merchants.value(), Merchant::new);
    if (merchant.evaluatedAt() >= through) {
      return;
    }
    Rules inForce = rules.book.at(merchantId, from);
    LedgerBook.Desk desk =
        new LedgerBook.Desk(merchantId, inForce.diagnosis().ledgers(), shelf, outlet);
    Deque<Packed> due = agenda.takeThrough(through);
    List<Packed> dockets = new ArrayList<>();
    long last = endOfInput ? target : Slides.NOT_DUE;
    while (merchant.evaluatedAt() < through) {
      long now = Math.min(last, Math.max(from, merchant.nextDue(inForce.diagnosis())));
      now = due.isEmpty() ? now : Math.min(now, due.getFirst().slideEnd());
      if (now > through) {
        break;
      }
      SlideSummary slide = summaryOf(now, due);
      inForce = rules.book.at(merchantId, now);
      Diagnosis diagnosis = merchant.evaluate(now, slide, now == last, inForce.diagnosis(), desk);
      if (diagnosis != null) {
        tallies.computeIfAbsent(now, FleetTally::new).add(diagnosis, inForce.fleet());
        diagnosis.findings().forEach(finding -> findings.count(finding.code()));
      }
      Docket docket =
          new Docket(
              slide == null ? List.of() : slide.instructions(),
              Verdict.of(diagnosis, merchant.wasEverCritical()));
      if (!docket.isEmpty()) {
        dockets.add(new Packed(now, Formats.DOCKET.encode(docket, encoder)));
      }
    }
    if (!dockets.isEmpty()) {
      output.collect(DOCKETS, new StreamRecord<>(new Parcel(merchantId, dockets)));
    }
    // Having gone past this timer, the merchant must know so when its other timers fire.
    boolean mustStore = merchant.takeChanged() || from != through || endOfInput;
    if (merchant.isBlank()) {
      merchants.clear();
    } else if (mustStore) {
      merchants.update(merchant);
    }
    if (through != last) {
      agenda.wakeAt(merchant.nextDue(inForce.diagnosis()));
    }
  }

  private @Nullable SlideSummary summaryOf(long slideEnd, Deque<Packed> due) {
    SlideSummary summary = null;
    while (!due.isEmpty() && due.getFirst().slideEnd() == slideEnd) {
      SlideSummary part = Formats.SUMMARY.decode(due.removeFirst().bytes());
      summary = summary == null ? part : aggregator.merge(summary, part);
    }
    return summary;
  }

  @Override
  void completed(long slideEnd) {
    tallies
        .values()
        .forEach(tally -> output.collect(TALLIES, new StreamRecord<>(Either.Left(tally))));
    tallies.clear();
  }
}
