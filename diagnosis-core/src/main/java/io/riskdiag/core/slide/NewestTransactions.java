package io.riskdiag.core.slide;

import io.riskdiag.core.TextOrder;
import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.model.row.Diagnosis;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The two newest transactions, and the five newest that have an amount. Nearly every event passes
 * through here, so they lie flat in arrays rather than in objects of their own.
 */
public final class NewestTransactions {
  private static final int ANY = 2;
  private static final int WITH_AMOUNT = 5;

  private static final int TIME = 0;
  private static final int OFFSET = 1;
  private static final int AMOUNT = 2;
  private static final int FIELDS = 3;

  /** Newest first. All but the first two have an amount; an absent one is NaN. */
  private long[] fields = new long[FIELDS];

  private String[] batchIds = new String[1];
  private int size;
  private int amounts;

  public boolean isEmpty() {
    return size == 0;
  }

  /** The time of the newest transaction, of which there must be one. */
  public long timestampMs() {
    return time(0);
  }

  public @Nullable String batchId() {
    return size == 0 ? null : batchIds[0];
  }

  public @Nullable Long lastIntervalMs() {
    return size < 2 ? null : time(0) - time(1);
  }

  public Diagnosis.@Nullable Amounts amounts() {
    if (amounts == 0) {
      return null;
    }
    double sum = 0;
    for (int i = 0; i < size; i++) {
      sum += hasAmount(i) ? amount(i) : 0;
    }
    double mean = sum / amounts;
    double squares = 0;
    for (int i = 0; i < size; i++) {
      squares += hasAmount(i) ? (amount(i) - mean) * (amount(i) - mean) : 0;
    }
    return new Diagnosis.Amounts(amounts, mean, squares / amounts);
  }

  public void merge(NewestTransactions other) {
    for (int i = 0; i < other.size; i++) {
      add(other.time(i), other.batchIds[i], other.offset(i), other.amount(i));
    }
  }

  void add(long timeMs, String batchId, long offset, double amount) {
    int at = 0;
    while (at < size && !isOlder(at, timeMs, batchId, offset, amount)) {
      at++;
    }
    boolean hasAmount = !Double.isNaN(amount);
    if (at >= ANY && (!hasAmount || (at == size && amounts == WITH_AMOUNT))) {
      return;
    }
    if (size == batchIds.length) {
      batchIds = Arrays.copyOf(batchIds, ANY + WITH_AMOUNT + 1);
      fields = Arrays.copyOf(fields, FIELDS * batchIds.length);
    }
    move(at, at + 1);
    batchIds[at] = batchId;
    fields[FIELDS * at + TIME] = timeMs;
    fields[FIELDS * at + OFFSET] = offset;
    fields[FIELDS * at + AMOUNT] = Double.doubleToRawLongBits(amount);
    if (size > ANY && !hasAmount(ANY)) {
      move(ANY + 1, ANY);
    }
    if (hasAmount && ++amounts > WITH_AMOUNT) {
      amounts--;
      size--;
    }
  }

  /** Moves an entry and all behind it to another place. */
  private void move(int from, int to) {
    System.arraycopy(batchIds, from, batchIds, to, size - from);
    System.arraycopy(fields, FIELDS * from, fields, FIELDS * to, FIELDS * (size - from));
    size += to - from;
  }

  private boolean isOlder(int at, long timeMs, String batchId, long offset, double amount) {
    if (time(at) != timeMs) {
      return time(at) < timeMs;
    }
    if (!batchIds[at].equals(batchId)) {
      return TextOrder.compare(batchIds[at], batchId) < 0;
    }
    if (offset(at) != offset) {
      return offset(at) < offset;
    }
    return !Double.isNaN(amount) && (!hasAmount(at) || amount(at) < amount);
  }

  private long time(int at) {
    return fields[FIELDS * at + TIME];
  }

  private long offset(int at) {
    return fields[FIELDS * at + OFFSET];
  }

  private double amount(int at) {
    return Double.longBitsToDouble(fields[FIELDS * at + AMOUNT]);
  }

  private boolean hasAmount(int at) {
    return !Double.isNaN(amount(at));
  }

  public void write(Encoder out) {
    out.whole(size);
    for (int i = 0; i < size; i++) {
      out.time(time(i));
      out.name(batchIds[i]);
      out.signed(offset(i) - (i == 0 ? 0 : offset(i - 1)));
      if (out.flag(hasAmount(i))) {
        out.real(amount(i));
      }
    }
  }

  public static NewestTransactions read(Decoder in) {
    NewestTransactions newest = new NewestTransactions();
    int size = in.count();
    for (int i = 0; i < size; i++) {
      newest.add(
          in.time(),
          in.name(),
          in.signed() + (i == 0 ? 0 : newest.offset(i - 1)),
          in.flag() ? in.real() : Double.NaN);
    }
    return newest;
  }
}
