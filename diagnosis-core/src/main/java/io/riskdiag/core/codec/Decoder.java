package io.riskdiag.core.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.riskdiag.core.Slides;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads one value that an {@link Encoder} wrote, by the same calls in the same order. */
public final class Decoder {
  private final byte[] bytes;
  private final String[] names = new String[Encoder.REMEMBERED_NAMES];
  private int nameCount;
  private long lastTimeMs;
  private int position;

  public Decoder(byte[] bytes) {
    this.bytes = bytes;
  }

  public long whole() {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes[position++];
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }

  boolean isAtEnd() {
    return position == bytes.length;
  }

  public int count() {
    return Math.toIntExact(whole());
  }

  public long signed() {
    return unfold(whole());
  }

  public long time() {
    long code = whole() - 1;
    if (code == -1) {
      return Slides.NEVER;
    }
    lastTimeMs += unfold(code >>> 1) * ((code & 1) == 1 ? 1000 : 1);
    return lastTimeMs;
  }

  public double real() {
    double value = (double) Encoder.DOUBLES.get(bytes, position);
    position += Double.BYTES;
    return value;
  }

  public boolean flag() {
    return whole() != 0;
  }

  public <E extends Enum<E>> E constant(E[] constants) {
    return constants[count()];
  }

  public <E extends Enum<E>> @Nullable E optionalConstant(E[] constants) {
    int code = count();
    return code == 0 ? null : constants[code - 1];
  }

  public byte[] bytes() {
    int length = count();
    position += length;
    return Arrays.copyOfRange(bytes, position - length, position);
  }

  public String text() {
    int length = count();
    position += length;
    return new String(bytes, position - length, length, UTF_8);
  }

  public @Nullable String optionalText() {
    return flag() ? text() : null;
  }

  public String name() {
    int code = count();
    if (code > 0) {
      return names[code - 1];
    }
    String name = text();
    if (nameCount < names.length) {
      names[nameCount++] = name;
    }
    return name;
  }

  /** A list that the caller may change. */
  public <T> List<T> all(Function<Decoder, T> reader) {
    int count = count();
    List<T> values = count == 0 ? new ArrayList<>() : new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      values.add(reader.apply(this));
    }
    return values;
  }

  public <T> @Nullable T optional(Function<Decoder, T> reader) {
    return flag() ? reader.apply(this) : null;
  }

  private static long unfold(long folded) {
    return (folded >>> 1) ^ -(folded & 1);
  }
}
