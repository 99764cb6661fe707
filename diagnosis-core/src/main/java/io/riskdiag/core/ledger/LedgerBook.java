package io.riskdiag.core.ledger;

import io.riskdiag.core.Outlet;
import io.riskdiag.core.Slides;
import io.riskdiag.core.TextOrder;
import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.core.slide.LedgerEvents;
import io.riskdiag.model.row.Diagnosis;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * All of one merchant's ledgers. Those that a window can look at are at hand; older ones go to the
 * shelf, and are read again only when an event names them or their retention ends.
 *
 * <p>Invariant: no shelved ledger was touched after one at hand, and the one touched last stays at
 * hand. A slow merchant with one batch therefore never uses the shelf.
 */
public final class LedgerBook {
  private static final Comparator<Ledger> BY_ID =
      (left, right) -> TextOrder.compare(left.id(), right.id());
  private static final Comparator<Ledger> BY_TOUCH =
      Comparator.comparingLong(Ledger::touchedAt).thenComparing(BY_ID);

  /** What the book works with, for one merchant. */
  public record Desk(String merchantId, LedgerRules rules, Shelf shelf, Outlet outlet) {}

  /** In the order of their ids. */
  private final List<Ledger> atHand;

  private final Archive archive;

  public LedgerBook() {
    this(new ArrayList<>(), new Archive());
  }

  private LedgerBook(List<Ledger> atHand, Archive archive) {
    this.atHand = atHand;
    this.archive = archive;
  }

  public List<Ledger> atHand() {
    return Collections.unmodifiableList(atHand);
  }

  public boolean isEmpty() {
    return atHand.isEmpty();
  }

  /** Forgets the ledgers whose retention has ended. Returns whether the shelf changed. */
  public boolean age(long now, Desk desk) {
    long cutoff = now - desk.rules.retentionMs();
    atHand.removeIf(ledger -> ledger.touchedAt() < cutoff);
    for (Ledger ledger : atHand) {
      ledger.age(now, desk.rules.slides());
    }
    return archive.forgetTouchedBefore(cutoff, desk.shelf);
  }

  /** Applies a slide's events, which come in the order of their ledgers' ids. */
  public LedgerChange apply(long now, Collection<LedgerEvents> slide, Desk desk) {
    LedgerChange total = LedgerChange.NONE;
    int known = atHand.size();
    int at = 0;
    for (LedgerEvents events : slide) {
      String id = events.ledgerId();
      while (at < known && TextOrder.compare(atHand.get(at).id(), id) < 0) {
        at++;
      }
      Ledger ledger =
          at < known && atHand.get(at).id().equals(id) ? atHand.get(at) : fetch(id, desk);
      total = total.plus(ledger.apply(now, events, desk.rules, desk.outlet));
    }
    if (atHand.size() > known) {
      atHand.sort(BY_ID);
    }
    if (atHand.size() > 1 && !slide.isEmpty()) {
      shelve(now, desk);
    }
    return total;
  }

  private Ledger fetch(String id, Desk desk) {
    Ledger shelved = archive.take(id, desk.shelf);
    Ledger ledger = shelved == null ? new Ledger(id) : shelved;
    atHand.add(ledger);
    return ledger;
  }

  private void shelve(long now, Desk desk) {
    Predicate<Ledger> isOld = ledger -> !desk.rules.slides().inReach(ledger.touchedAt(), now);
    List<Ledger> old = new ArrayList<>();
    for (Ledger ledger : atHand) {
      if (isOld.test(ledger)) {
        old.add(ledger);
      }
    }
    if (!old.isEmpty()) {
      atHand.removeIf(isOld);
      old.sort(BY_TOUCH);
      old.forEach(ledger -> archive.add(ledger, desk.shelf));
    }
  }

  /** Takes out the least recently touched ledgers while there are too many. */
  public List<Ledger> evict(Desk desk) {
    int extra = atHand.size() + archive.size() - desk.rules.maxLedgers();
    if (extra <= 0) {
      return List.of();
    }
    desk.outlet.count(Outlet.Count.LEDGERS_EVICTED, extra);
    List<Ledger> evicted = new ArrayList<>();
    while (evicted.size() < extra && archive.size() > 0) {
      evicted.add(archive.takeOldest(desk.shelf));
    }
    if (evicted.size() < extra) {
      atHand.sort(BY_TOUCH);
      List<Ledger> oldest = atHand.subList(0, extra - evicted.size());
      evicted.addAll(oldest);
      oldest.clear();
      atHand.sort(BY_ID);
    }
    return evicted;
  }

  /** Reports the evicted, those that stop being active now and, at the end of input, the active. */
  public void report(long now, List<Ledger> evicted, boolean endOfInput, Desk desk) {
    long windowMs = desk.rules.slides().windowMs();
    List<Ledger> due = new ArrayList<>(evicted);
    for (Ledger ledger : atHand) {
      long idleMs = now - ledger.touchedAt();
      if (idleMs == windowMs || (endOfInput && idleMs < windowMs)) {
        due.add(ledger);
      }
    }
    due.sort(BY_ID);
    for (Ledger ledger : due) {
      desk.outlet.row(ledger.report(desk.merchantId, now, desk.rules));
    }
  }

  public LedgerView view(long now, LedgerRules rules) {
    return new LedgerView(atHand, now, rules);
  }

  public Diagnosis.Position position(@Nullable String batchId, Desk desk) {
    if (batchId == null) {
      return new Diagnosis.Position(null, null, null);
    }
    String id = desk.rules.numbering().ledgerId(batchId);
    for (Ledger ledger : atHand) {
      if (ledger.id().equals(id)) {
        return ledger.position(batchId, desk.rules);
      }
    }
    Ledger shelved = archive.peek(id, desk.shelf);
    return shelved == null
        ? new Diagnosis.Position(batchId, null, null)
        : shelved.position(batchId, desk.rules);
  }

  /** The slide end at which the last ledger is forgotten, if no event comes. */
  public long emptyAt(LedgerRules rules) {
    long touchedAt = Slides.NEVER;
    for (Ledger ledger : atHand) {
      touchedAt = Math.max(touchedAt, ledger.touchedAt());
    }
    return atHand.isEmpty()
        ? Slides.NOT_DUE
        : rules.slides().endOf(touchedAt + rules.retentionMs());
  }

  public void write(Encoder out) {
    out.all(atHand, Ledger::write);
    archive.write(out);
  }

  public static LedgerBook read(Decoder in) {
    return new LedgerBook(in.all(Ledger::read), Archive.read(in));
  }
}
