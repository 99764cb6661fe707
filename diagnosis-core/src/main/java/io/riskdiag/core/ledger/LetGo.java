package io.riskdiag.core.ledger;

import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.core.offsets.RangeSet;
import io.riskdiag.model.Event;

/**
 * What remains of the part of a ledger that it no longer tracks.
 *
 * @param floor the lowest offset that is still tracked
 * @param received how many records counted as new below the floor
 * @param lowestGap absent when {@code gaps} is 0
 */
record LetGo(long floor, long received, long gaps, long lowestGap) {
  static final LetGo NOTHING = new LetGo(0, 0, 0, Event.ABSENT);

  LetGo plus(long newFloor, long moreReceived, RangeSet moreGaps) {
    return new LetGo(
        newFloor,
        received + moreReceived,
        gaps + moreGaps.count(),
        gaps > 0 || moreGaps.isEmpty() ? lowestGap : moreGaps.lowest());
  }

  /** How many of the untracked records, which start at {@code lowest}, must lie outside a range. */
  long outside(RangeSet range, long lowest) {
    if (received == 0) {
      return 0;
    }
    RangeSet untracked = RangeSet.of(lowest, floor - 1);
    return Math.max(0, Math.min(received, untracked.count()) - untracked.intersect(range).count());
  }

  void write(Encoder out) {
    out.whole(floor);
    if (floor > 0) {
      out.whole(received);
      out.whole(gaps);
      out.signed(lowestGap);
    }
  }

  static LetGo read(Decoder in) {
    long floor = in.whole();
    return floor == 0 ? NOTHING : new LetGo(floor, in.whole(), in.whole(), in.signed());
  }
}
