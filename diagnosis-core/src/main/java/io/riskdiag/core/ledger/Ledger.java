package io.riskdiag.core.ledger;

import io.riskdiag.core.Outlet;
import io.riskdiag.core.Slides;
import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.core.offsets.OffsetBag;
import io.riskdiag.core.offsets.RangeSet;
import io.riskdiag.core.slide.LedgerEvents;
import io.riskdiag.model.Event;
import io.riskdiag.model.row.BatchReport;
import io.riskdiag.model.row.Diagnosis;
import io.riskdiag.model.row.OffsetRange;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The offsets received of one batch or, under continuous numbering, of one merchant, held against
 * those expected.
 *
 * <p>Invariant: each offset in {@code fellDue} is a gap, and is there under one slide only.
 */
public final class Ledger {
  private static final int REPORTED_RANGES = 100;

  private final String id;
  private RangeSet received = RangeSet.EMPTY;

  /** A closed batch's one range; or, when continuous, what closes declared and is yet to come. */
  private RangeSet declared = RangeSet.EMPTY;

  private LetGo letGo = LetGo.NOTHING;
  private long lowest = Event.ABSENT;
  private long highest = Event.ABSENT;
  private long head = Event.ABSENT;
  private long firstIssued = Event.ABSENT;
  private long records;
  private long duplicates;
  private long touchedAt = Slides.NEVER;
  private long waitingSince = Slides.NEVER;

  /** Oldest first, and only as far back as a window looks. */
  private final List<Dated> fellDue;

  private final List<Dated> failures;

  /** Derived from the rest, when first needed. */
  private @Nullable RangeSet gaps;

  public Ledger(String id) {
    this(id, new ArrayList<>(), new ArrayList<>());
  }

  private Ledger(String id, List<Dated> fellDue, List<Dated> failures) {
    this.id = id;
    this.fellDue = fellDue;
    this.failures = failures;
  }

  /** Takes all the events of the slide that ends {@code now} at once. */
  public LedgerChange apply(long now, LedgerEvents events, LedgerRules rules, Outlet outlet) {
    RangeSet gapsBefore = gaps(rules);
    long lagBefore = lag(rules);
    long overrunBefore = overrun();
    int jumpsBefore = received.holesWiderThan(rules.maxJump());

    OffsetBag.Contents delivered = events.delivered();
    RangeSet again = delivered.seen().intersect(received);
    long fresh = delivered.seen().count() - again.count();
    receive(delivered.seen());
    declare(events.declared());
    head = Math.max(head, events.head());
    firstIssued = LedgerEvents.lower(firstIssued, events.firstIssued());
    records += events.records();
    duplicates += events.records() - fresh;
    touchedAt = now;
    gaps = null;

    if (fresh > 0 || (lagBefore == 0 && lag(rules) > 0)) {
      waitingSince = now;
    }
    LedgerChange change =
        new LedgerChange(
            events.records() - fresh,
            again.union(delivered.seenTwice()).longestRun(),
            Math.max(0, overrun() - overrunBefore),
            Math.max(0, received.holesWiderThan(rules.maxJump()) - jumpsBefore));
    bound(rules, outlet);
    dropDue(gapsBefore.minus(gaps(rules)));
    note(fellDue, now, gaps(rules).minus(gapsBefore));
    note(failures, now, events.failed());
    return change;
  }

  private void receive(RangeSet seen) {
    if (seen.isEmpty()) {
      return;
    }
    lowest = LedgerEvents.lower(lowest, seen.lowest());
    highest = Math.max(highest, seen.highest());
    RangeSet tracked = seen.atOrAbove(letGo.floor());
    received = received.union(tracked);
    if (seen.lowest() < letGo.floor()) {
      letGo = letGo.plus(letGo.floor(), seen.count() - tracked.count(), RangeSet.EMPTY);
    }
  }

  private void declare(RangeSet closes) {
    declared = declared.union(closes);
    if (isContinuous()) {
      declared = declared.minus(received).atOrAbove(letGo.floor());
    } else if (declared.runs() > 1) {
      declared = RangeSet.of(declared.lowest(), declared.highest());
    }
  }

  /** Lets the lowest holes go when there are too many. */
  private void bound(LedgerRules rules, Outlet outlet) {
    int extraHoles = received.runs() - 1 - rules.maxHoles();
    // Declared ranges need their own bound: with no record between them they are no holes.
    int extraDeclared = declared.runs() - 2 - rules.maxHoles();
    if (extraHoles <= 0 && extraDeclared <= 0) {
      return;
    }
    long floor =
        Math.max(
            extraHoles > 0 ? received.from(extraHoles) : 0,
            extraDeclared > 0 ? declared.from(extraDeclared) : 0);
    RangeSet below = RangeSet.of(0, floor - 1);
    letGo = letGo.plus(floor, received.intersect(below).count(), gaps(rules).intersect(below));
    received = received.atOrAbove(floor);
    declare(RangeSet.EMPTY);
    gaps = null;
    outlet.count(Outlet.Count.HOLES_LET_GO, Math.max(extraHoles, extraDeclared));
  }

  private void dropDue(RangeSet gone) {
    if (!gone.isEmpty()) {
      fellDue.replaceAll(due -> new Dated(due.slideEnd(), due.offsets().minus(gone)));
      fellDue.removeIf(due -> due.offsets().isEmpty());
    }
  }

  private static void note(List<Dated> notes, long now, RangeSet offsets) {
    if (!offsets.isEmpty()) {
      notes.add(new Dated(now, offsets));
    }
  }

  /** Drops what no window from {@code now} on will look at. */
  void age(long now, Slides slides) {
    while (!fellDue.isEmpty() && !slides.inReach(fellDue.get(0).slideEnd(), now)) {
      fellDue.remove(0);
    }
    while (!failures.isEmpty() && !slides.inWindow(failures.get(0).slideEnd(), now)) {
      failures.remove(0);
    }
  }

  /** The gaps that are still tracked. */
  public RangeSet gaps(LedgerRules rules) {
    if (gaps == null) {
      gaps =
          isClosed()
              ? declared.minus(received).atOrAbove(letGo.floor())
              : received.holes(rules.maxJump()).union(declared);
    }
    return gaps;
  }

  public long lag(LedgerRules rules) {
    if (isClosed() || head == Event.ABSENT) {
      return 0;
    }
    if (records == 0) {
      return head - firstIssued + 1;
    }
    int run = received.runAtOrBelow(head + rules.maxJump());
    return run < 0 ? 0 : Math.max(0, head - received.to(run));
  }

  private long overrun() {
    return isClosed() ? received.minus(declared).count() + letGo.outside(declared, lowest) : 0;
  }

  /** The ledger's part of a diagnosis whose newest transaction is in this batch. */
  Diagnosis.Position position(String batchId, LedgerRules rules) {
    if (records == 0) {
      return new Diagnosis.Position(batchId, null, null);
    }
    long lowestGap =
        letGo.gaps() > 0 || gaps(rules).isEmpty() ? letGo.lowestGap() : gaps(rules).lowest();
    return new Diagnosis.Position(
        batchId, highest, lowestGap == Event.ABSENT ? highest : lowestGap - 1);
  }

  public BatchReport report(String merchantId, long now, LedgerRules rules) {
    RangeSet open = gaps(rules);
    long missing = open.count() + letGo.gaps();
    long lag = lag(rules);
    List<OffsetRange> ranges = new ArrayList<>();
    for (int i = 0; i < Math.min(open.runs(), REPORTED_RANGES); i++) {
      ranges.add(new OffsetRange(null, open.from(i), open.to(i)));
    }
    BatchReport.Status status =
        missing > 0 || lag > 0
            ? BatchReport.Status.INCOMPLETE
            : isClosed() ? BatchReport.Status.COMPLETE : BatchReport.Status.UNCLOSED;
    return new BatchReport(
        merchantId,
        batchId(),
        Instant.ofEpochMilli(now),
        status,
        records,
        duplicates,
        missing,
        overrun(),
        lag,
        records == 0 ? null : lowest,
        records == 0 ? null : highest,
        ranges);
  }

  String id() {
    return id;
  }

  @Nullable String batchId() {
    return isContinuous() ? null : id;
  }

  /** The end of the last slide with an event. */
  long touchedAt() {
    return touchedAt;
  }

  long waitingSince() {
    return waitingSince;
  }

  List<Dated> fellDue() {
    return fellDue;
  }

  List<Dated> failures() {
    return failures;
  }

  private boolean isContinuous() {
    return id.equals(LedgerEvents.CONTINUOUS);
  }

  private boolean isClosed() {
    return !declared.isEmpty() && !isContinuous();
  }

  public void write(Encoder out) {
    out.name(id);
    out.all(fellDue, Dated::write);
    out.all(failures, Dated::write);
    received.write(out);
    declared.write(out);
    letGo.write(out);
    out.signed(lowest);
    out.signed(highest - lowest);
    out.signed(head);
    out.signed(firstIssued);
    out.whole(records);
    out.whole(duplicates);
    out.time(touchedAt);
    out.time(waitingSince);
  }

  public static Ledger read(Decoder in) {
    Ledger ledger = new Ledger(in.name(), in.all(Dated::read), in.all(Dated::read));
    ledger.received = RangeSet.read(in);
    ledger.declared = RangeSet.read(in);
    ledger.letGo = LetGo.read(in);
    ledger.lowest = in.signed();
    ledger.highest = ledger.lowest + in.signed();
    ledger.head = in.signed();
    ledger.firstIssued = in.signed();
    ledger.records = in.whole();
    ledger.duplicates = in.whole();
    ledger.touchedAt = in.time();
    ledger.waitingSince = in.time();
    return ledger;
  }
}
