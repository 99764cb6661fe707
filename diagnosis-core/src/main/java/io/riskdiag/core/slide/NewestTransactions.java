package io.riskdiag.core.slide;

import io.riskdiag.core.TextOrder;
import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.model.Event;
import io.riskdiag.model.row.Diagnosis;
import org.jspecify.annotations.Nullable;

/** The two newest transactions, and the five newest that have an amount. */
public final class NewestTransactions {
  private static final int ANY = 2;
  private static final int WITH_AMOUNT = 5;

  private record Entry(long timestampMs, String batchId, long offset, double amount) {
    boolean hasAmount() {
      return !Double.isNaN(amount);
    }

    boolean isNewerThan(Entry other) {
      if (timestampMs != other.timestampMs) {
        return timestampMs > other.timestampMs;
      }
      if (!batchId.equals(other.batchId)) {
        return TextOrder.compare(batchId, other.batchId) > 0;
      }
      if (offset != other.offset) {
        return offset > other.offset;
      }
      return hasAmount() && (!other.hasAmount() || amount > other.amount);
    }
  }

  /** Newest first. All but the first two have an amount. */
  private final Entry[] entries = new Entry[ANY + WITH_AMOUNT + 1];

  private int size;

  public boolean isEmpty() {
    return size == 0;
  }

  /** The time of the newest transaction, of which there must be one. */
  public long timestampMs() {
    return entries[0].timestampMs;
  }

  public @Nullable String batchId() {
    return size == 0 ? null : entries[0].batchId;
  }

  public @Nullable Long lastIntervalMs() {
    return size < 2 ? null : entries[0].timestampMs - entries[1].timestampMs;
  }

  public Diagnosis.@Nullable Amounts amounts() {
    int count = 0;
    double sum = 0;
    for (int i = 0; i < size; i++) {
      if (entries[i].hasAmount()) {
        count++;
        sum += entries[i].amount;
      }
    }
    if (count == 0) {
      return null;
    }
    double mean = sum / count;
    double squares = 0;
    for (int i = 0; i < size; i++) {
      if (entries[i].hasAmount()) {
        squares += (entries[i].amount - mean) * (entries[i].amount - mean);
      }
    }
    return new Diagnosis.Amounts(count, mean, squares / count);
  }

  void add(Event.Transaction transaction) {
    add(
        new Entry(
            transaction.timestampMs(),
            transaction.batchId(),
            transaction.offset(),
            transaction.amount()));
  }

  public void merge(NewestTransactions other) {
    for (int i = 0; i < other.size; i++) {
      add(other.entries[i]);
    }
  }

  private void add(Entry entry) {
    int at = size++;
    for (; at > 0 && entry.isNewerThan(entries[at - 1]); at--) {
      entries[at] = entries[at - 1];
    }
    entries[at] = entry;
    int kept = 0;
    int amounts = 0;
    for (int i = 0; i < size; i++) {
      if ((entries[i].hasAmount() && ++amounts <= WITH_AMOUNT) || i < ANY) {
        entries[kept++] = entries[i];
      }
    }
    size = kept;
  }

  public void write(Encoder out) {
    out.whole(size);
    long previousOffset = 0;
    for (int i = 0; i < size; i++) {
      Entry entry = entries[i];
      out.time(entry.timestampMs);
      out.name(entry.batchId);
      out.signed(entry.offset - previousOffset);
      previousOffset = entry.offset;
      if (out.flag(entry.hasAmount())) {
        out.real(entry.amount);
      }
    }
  }

  public static NewestTransactions read(Decoder in) {
    NewestTransactions newest = new NewestTransactions();
    newest.size = in.count();
    long previousOffset = 0;
    for (int i = 0; i < newest.size; i++) {
      newest.entries[i] =
          new Entry(
              in.time(),
              in.name(),
              previousOffset + in.signed(),
              in.flag() ? in.real() : Double.NaN);
      previousOffset = newest.entries[i].offset;
    }
    return newest;
  }
}
