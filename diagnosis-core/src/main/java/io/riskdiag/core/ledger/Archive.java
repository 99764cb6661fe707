package io.riskdiag.core.ledger;

import io.riskdiag.core.Slides;
import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a merchant's shelved ledgers in the order in which they were last touched, so that the
 * oldest is found without a scan. A ledger that is taken out leaves its place empty.
 */
final class Archive {
  private long firstPlace;
  private long nextPlace;
  private int size;

  /** No shelved ledger was last touched before this. */
  private long oldestTouchedAt = Slides.NEVER;

  int size() {
    return size;
  }

  /** The ledger must not have been touched before any that is already here. */
  void add(Ledger ledger, Shelf shelf) {
    if (size++ == 0) {
      firstPlace = nextPlace;
      oldestTouchedAt = ledger.touchedAt();
    }
    shelf.put(ledger.id(), new Shelf.Entry(nextPlace++, ledger));
  }

  @Nullable Ledger peek(String ledgerId, Shelf shelf) {
    Shelf.Entry entry = size == 0 ? null : shelf.byId(ledgerId);
    return entry == null ? null : entry.ledger();
  }

  @Nullable Ledger take(String ledgerId, Shelf shelf) {
    Shelf.Entry entry = size == 0 ? null : shelf.byId(ledgerId);
    return entry == null ? null : remove(entry, shelf);
  }

  Ledger takeOldest(Shelf shelf) {
    return remove(oldest(shelf), shelf);
  }

  /** Returns whether anything changed. */
  boolean forgetTouchedBefore(long cutoff, Shelf shelf) {
    boolean changed = false;
    while (size > 0 && oldestTouchedAt < cutoff) {
      Shelf.Entry oldest = oldest(shelf);
      if (oldestTouchedAt < cutoff) {
        remove(oldest, shelf);
      }
      changed = true;
    }
    return changed;
  }

  private Shelf.Entry oldest(Shelf shelf) {
    for (; firstPlace < nextPlace; firstPlace++) {
      Shelf.Entry entry = shelf.byPlace(firstPlace);
      if (entry != null) {
        oldestTouchedAt = entry.ledger().touchedAt();
        return entry;
      }
    }
    throw new IllegalStateException(size + " shelved ledgers are missing from the state");
  }

  private Ledger remove(Shelf.Entry entry, Shelf shelf) {
    shelf.remove(entry.ledger().id(), entry.place());
    size--;
    if (entry.place() == firstPlace) {
      firstPlace++;
    }
    return entry.ledger();
  }

  void write(Encoder out) {
    out.whole(size);
    if (size > 0) {
      out.whole(firstPlace);
      out.whole(nextPlace - firstPlace);
      out.time(oldestTouchedAt);
    }
  }

  static Archive read(Decoder in) {
    Archive archive = new Archive();
    archive.size = in.count();
    if (archive.size > 0) {
      archive.firstPlace = in.whole();
      archive.nextPlace = archive.firstPlace + in.whole();
      archive.oldestTouchedAt = in.time();
    }
    return archive;
  }
}
