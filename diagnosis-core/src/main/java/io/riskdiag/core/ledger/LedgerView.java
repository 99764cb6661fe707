package io.riskdiag.core.ledger;

import io.riskdiag.core.Slides;
import io.riskdiag.core.Sums;
import io.riskdiag.core.offsets.OffsetBag;
import io.riskdiag.core.offsets.RangeSet;
import io.riskdiag.model.row.OffsetRange;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a merchant's ledgers show at one slide end. */
public final class LedgerView {

  /** A run of consecutive offsets, and the batch it is in. */
  public record Run(@Nullable String batchId, long length) {}

  private final List<Ledger> ledgers;
  private final long now;
  private final LedgerRules rules;
  private long inFlight;
  private long missing;
  private long overdue;
  private long gaps;
  private long lag;

  LedgerView(List<Ledger> ledgers, long now, LedgerRules rules) {
    this.ledgers = ledgers;
    this.now = now;
    this.rules = rules;
    for (Ledger ledger : ledgers) {
      if (isActive(ledger)) {
        lag = Sums.add(lag, ledger.lag(rules));
      }
      for (Dated due : ledger.fellDue()) {
        count(now - due.slideEnd(), due.offsets().count());
      }
    }
  }

  private void count(long ageMs, long offsets) {
    if (ageMs == 0) {
      inFlight = Sums.add(inFlight, offsets);
      return;
    }
    gaps = Sums.add(gaps, offsets);
    if (ageMs < rules.slides().windowMs()) {
      missing = Sums.add(missing, offsets);
    }
    if (ageMs >= rules.slides().graceMs()) {
      overdue = Sums.add(overdue, offsets);
    }
  }

  /** Gaps that fell due in the newest slide. */
  public long inFlight() {
    return inFlight;
  }

  /** Gaps that fell due in the window's other slides. */
  public long missing() {
    return missing;
  }

  /** Gaps whose grace ran out in the window. */
  public long overdue() {
    return overdue;
  }

  /** Gaps that are missing, overdue, or on their way from one to the other. */
  public long gaps() {
    return gaps;
  }

  public long lag() {
    return lag;
  }

  /** The first ranges of {@link #gaps()}, by batch and offset. */
  public List<OffsetRange> gapRanges(int limit) {
    List<OffsetRange> ranges = new ArrayList<>();
    for (int i = 0; i < ledgers.size() && ranges.size() < limit; i++) {
      Ledger ledger = ledgers.get(i);
      RangeSet offsets = joined(ledger.fellDue(), now);
      for (int run = 0; run < offsets.runs() && ranges.size() < limit; run++) {
        ranges.add(new OffsetRange(ledger.batchId(), offsets.from(run), offsets.to(run)));
      }
    }
    return ranges;
  }

  /** The lag of the active ledgers that have been waiting at least this long. */
  public long stalledLag(long waitedMs) {
    long stalled = 0;
    for (Ledger ledger : ledgers) {
      if (isActive(ledger) && now - ledger.waitingSince() >= waitedMs) {
        stalled = Sums.add(stalled, ledger.lag(rules));
      }
    }
    return stalled;
  }

  public Run longestFailureRun() {
    Run longest = new Run(null, 0);
    for (Ledger ledger : ledgers) {
      long length = joined(ledger.failures(), Slides.NOT_DUE).longestRun();
      if (length > longest.length) {
        longest = new Run(ledger.batchId(), length);
      }
    }
    return longest;
  }

  private boolean isActive(Ledger ledger) {
    return rules.slides().inWindow(ledger.touchedAt(), now);
  }

  private static RangeSet joined(List<Dated> notes, long before) {
    if (notes.isEmpty()) {
      return RangeSet.EMPTY;
    }
    OffsetBag all = new OffsetBag();
    for (Dated note : notes) {
      if (note.slideEnd() < before) {
        all.addAll(note.offsets());
      }
    }
    return all.contents().seen();
  }
}
