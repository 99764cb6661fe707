package io.riskdiag.core.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.riskdiag.core.Slides;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collection;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes the compact form in which state is stored and shuffled; {@link Decoder} reads it.
 *
 * <p>Whole numbers take seven bits a byte. Times are written as the difference from the time
 * before. A name that is among a value's first {@value #REMEMBERED_NAMES} is written once.
 */
public final class Encoder {
  /** The version of every encoding built on this class. Snapshots record it. */
  public static final int FORMAT = 1;

  static final int REMEMBERED_NAMES = 16;
  static final VarHandle DOUBLES =
      MethodHandles.byteArrayViewVarHandle(double[].class, ByteOrder.LITTLE_ENDIAN);

  private static final int MAX_WHOLE_BYTES = 10;

  private final String[] names = new String[REMEMBERED_NAMES];
  private int nameCount;
  private long lastTimeMs;
  private byte[] bytes = new byte[256];
  private int size;

  /** Starts a new value. */
  public Encoder reset() {
    size = 0;
    nameCount = 0;
    lastTimeMs = 0;
    return this;
  }

  /** The buffer, of which the first {@link #size()} bytes are the value. */
  public byte[] buffer() {
    return bytes;
  }

  public int size() {
    return size;
  }

  public byte[] toBytes() {
    return Arrays.copyOf(bytes, size);
  }

  /** Any long; short when small and not negative. */
  public void whole(long value) {
    reserve(MAX_WHOLE_BYTES);
    while ((value & ~0x7FL) != 0) {
      bytes[size++] = (byte) (value | 0x80);
      value >>>= 7;
    }
    bytes[size++] = (byte) value;
  }

  /** Any long; short when near zero. */
  public void signed(long value) {
    whole((value << 1) ^ (value >> 63));
  }

  /** Epoch milliseconds, or {@link Slides#NEVER}. */
  public void time(long timeMs) {
    if (timeMs == Slides.NEVER) {
      whole(0);
      return;
    }
    long step = timeMs - lastTimeMs;
    lastTimeMs = timeMs;
    boolean inSeconds = step % 1000 == 0;
    long units = inSeconds ? step / 1000 : step;
    whole(1 + (((units << 1) ^ (units >> 63)) << 1 | (inSeconds ? 1 : 0)));
  }

  public void real(double value) {
    reserve(Double.BYTES);
    DOUBLES.set(bytes, size, value);
    size += Double.BYTES;
  }

  /** Returns the flag, so that an optional part can follow in an {@code if}. */
  public boolean flag(boolean value) {
    whole(value ? 1 : 0);
    return value;
  }

  /** Constants are stored by position, so an enum may only grow at its end. */
  public void constant(Enum<?> value) {
    whole(value.ordinal());
  }

  public void optionalConstant(@Nullable Enum<?> value) {
    whole(value == null ? 0 : value.ordinal() + 1L);
  }

  public void bytes(byte[] value) {
    whole(value.length);
    reserve(value.length);
    System.arraycopy(value, 0, bytes, size, value.length);
    size += value.length;
  }

  public void text(String value) {
    bytes(value.getBytes(UTF_8));
  }

  public void optionalText(@Nullable String value) {
    flag(value != null);
    if (value != null) {
      text(value);
    }
  }

  /** Text that is likely to occur again in the same value. */
  public void name(String value) {
    for (int i = 0; i < nameCount; i++) {
      if (names[i].equals(value)) {
        whole(i + 1L);
        return;
      }
    }
    whole(0);
    text(value);
    if (nameCount < REMEMBERED_NAMES) {
      names[nameCount++] = value;
    }
  }

  public <T> void all(Collection<T> values, BiConsumer<T, Encoder> writer) {
    whole(values.size());
    for (T value : values) {
      writer.accept(value, this);
    }
  }

  public <T> void optional(@Nullable T value, BiConsumer<T, Encoder> writer) {
    flag(value != null);
    if (value != null) {
      writer.accept(value, this);
    }
  }

  private void reserve(int more) {
    if (bytes.length - size < more) {
      bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, size + more));
    }
  }
}
