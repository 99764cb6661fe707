package io.riskdiag.core.slide;

import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.core.offsets.OffsetBag;
import io.riskdiag.core.offsets.RangeSet;
import io.riskdiag.model.Event;
import org.jspecify.annotations.Nullable;

/** What one slide brings to one ledger. */
public final class LedgerEvents {
  /** The id of the one ledger of continuous numbering. No batch has it. */
  public static final String CONTINUOUS = "";

  private final String ledgerId;
  private final OffsetBag delivered = new OffsetBag();
  private @Nullable OffsetBag failed;
  private @Nullable OffsetBag declared;
  private long records;
  private long head = Event.ABSENT;
  private long firstIssued = Event.ABSENT;

  LedgerEvents(String ledgerId) {
    this.ledgerId = ledgerId;
  }

  public String ledgerId() {
    return ledgerId;
  }

  public long records() {
    return records;
  }

  public OffsetBag.Contents delivered() {
    return delivered.contents();
  }

  public RangeSet failed() {
    return distinct(failed);
  }

  /** The ranges of the slide's closes. */
  public RangeSet declared() {
    return distinct(declared);
  }

  /** The highest offset known to be issued, or absent. */
  public long head() {
    return head;
  }

  /** The lowest first offset of the progress events, or absent. */
  public long firstIssued() {
    return firstIssued;
  }

  /** The lower of two offsets, of which either may be absent. */
  public static long lower(long left, long right) {
    return Long.compareUnsigned(left, right) < 0 ? left : right;
  }

  void add(Event.Transaction transaction) {
    long offset = transaction.offset();
    records++;
    delivered.add(offset, offset);
    if (transaction.failed()) {
      failed = orNew(failed);
      failed.add(offset, offset);
    }
    head = Math.max(head, transaction.expectedOffset());
  }

  void add(Event.BatchProgress progress) {
    head = Math.max(head, progress.lastOffset());
    firstIssued = lower(firstIssued, progress.firstOffset());
  }

  void add(Event.BatchClose close) {
    declared = orNew(declared);
    declared.add(close.firstOffset(), close.lastOffset());
  }

  void merge(LedgerEvents other) {
    records += other.records;
    delivered.addAll(other.delivered);
    failed = with(failed, other.failed());
    declared = with(declared, other.declared());
    head = Math.max(head, other.head);
    firstIssued = lower(firstIssued, other.firstIssued);
  }

  void write(Encoder out) {
    out.name(ledgerId);
    out.whole(records);
    OffsetBag.Contents contents = delivered();
    contents.seen().write(out);
    contents.seenTwice().write(out);
    failed().write(out);
    declared().write(out);
    out.signed(head);
    out.signed(firstIssued);
  }

  static LedgerEvents read(Decoder in) {
    LedgerEvents events = new LedgerEvents(in.name());
    events.records = in.whole();
    events.delivered.addAll(RangeSet.read(in));
    events.delivered.addAll(RangeSet.read(in));
    events.failed = with(null, RangeSet.read(in));
    events.declared = with(null, RangeSet.read(in));
    events.head = in.signed();
    events.firstIssued = in.signed();
    return events;
  }

  private static OffsetBag orNew(@Nullable OffsetBag bag) {
    return bag == null ? new OffsetBag() : bag;
  }

  private static @Nullable OffsetBag with(@Nullable OffsetBag bag, RangeSet offsets) {
    if (!offsets.isEmpty()) {
      bag = orNew(bag);
      bag.addAll(offsets);
    }
    return bag;
  }

  private static RangeSet distinct(@Nullable OffsetBag bag) {
    return bag == null ? RangeSet.EMPTY : bag.contents().seen();
  }
}
