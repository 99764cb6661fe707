package io.riskdiag.job.operators;

import io.riskdiag.core.Outlet;
import io.riskdiag.core.Slides;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.core.diagnosis.DiagnosisRules;
import io.riskdiag.core.diagnosis.Merchant;
import io.riskdiag.core.fleet.FleetRules;
import io.riskdiag.core.fleet.FleetTally;
import io.riskdiag.core.ledger.LedgerBook;
import io.riskdiag.core.ledger.Shelf;
import io.riskdiag.core.migration.Docket;
import io.riskdiag.core.migration.Verdict;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.core.slide.SlideSummary;
import io.riskdiag.job.state.Formats;
import io.riskdiag.job.state.Packed;
import io.riskdiag.job.state.Parcel;
import io.riskdiag.job.state.StateShelf;
import io.riskdiag.model.row.Diagnosis;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates each merchant's windows. Rows go to the main output, tallies to the fleet, and dockets
 * to migration. The broadcast input brings the time of the newest event at the end of input.
 *
 * <p>This is the one place that decides what is late and where input ends: later stages see a
 * watermark that is never idle and never passes the last evaluation.
 */
public final class DiagnoseOperator extends MerchantOperator<Long> {
  private static final long serialVersionUID = 1L;

  public static final OutputTag<FleetTally> TALLIES =
      new OutputTag<>("tallies", Formats.TALLY.typeInfo());
  public static final OutputTag<Parcel> DOCKETS =
      new OutputTag<>("dockets", Formats.PARCEL.typeInfo());

  private transient DiagnosisRules rules;
  private transient FleetRules fleetRules;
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

  public DiagnoseOperator(Settings settings) {
    super(settings);
  }

  public static ValueStateDescriptor<Merchant> merchantState() {
    return new ValueStateDescriptor<>("merchant", Formats.MERCHANT.serializer());
  }

  @Override
  public void open() throws Exception {
    super.open();
    rules = DiagnosisRules.from(settings);
    fleetRules = FleetRules.from(settings);
    aggregator = new BatchOffsetAggregator(rules.ledgers().numbering());
    merchants = getKeyedStateStore().getState(merchantState());
    shelf = new StateShelf(getKeyedStateStore());
    outlet =
        new StreamOutlet(
            output, getRuntimeContext(), Outlet.Count.HOLES_LET_GO, Outlet.Count.LEDGERS_EVICTED);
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
  public void processElement2(StreamRecord<Long> newestEvent) {
    newestEventMs = Math.max(newestEventMs, newestEvent.getValue());
  }

  @Override
  public void processWatermark1(Watermark watermark) throws Exception {
    if (watermark.getTimestamp() == Long.MAX_VALUE) {
      inputEnded();
    } else {
      advanceTo(watermark.getTimestamp() + 1);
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
    LedgerBook.Desk desk = new LedgerBook.Desk(merchantId, rules.ledgers(), shelf, outlet);
    Deque<Packed> due = agenda.takeThrough(through);
    List<Packed> dockets = new ArrayList<>();
    long last = endOfInput ? target : Slides.NOT_DUE;
    while (merchant.evaluatedAt() < through) {
      long now = Math.min(last, Math.max(from, merchant.nextDue(rules)));
      now = due.isEmpty() ? now : Math.min(now, due.getFirst().slideEnd());
      if (now > through) {
        break;
      }
      SlideSummary slide = summaryOf(now, due);
      Diagnosis diagnosis = merchant.evaluate(now, slide, now == last, rules, desk);
      if (diagnosis != null) {
        tallies.computeIfAbsent(now, FleetTally::new).add(diagnosis, fleetRules);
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
      agenda.wakeAt(merchant.nextDue(rules));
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
    tallies.values().forEach(tally -> output.collect(TALLIES, new StreamRecord<>(tally)));
    tallies.clear();
  }
}
