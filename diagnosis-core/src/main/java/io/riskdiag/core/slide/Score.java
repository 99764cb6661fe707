package io.riskdiag.core.slide;

import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import org.jspecify.annotations.Nullable;

/** A risk score and when it was given. */
public record Score(long timestampMs, double value) {

  /** The newer of two; of two with one timestamp, the higher. */
  public static @Nullable Score newer(@Nullable Score left, @Nullable Score right) {
    if (left == null || right == null) {
      return left == null ? right : left;
    }
    boolean leftWins =
        left.timestampMs == right.timestampMs
            ? left.value > right.value
            : left.timestampMs > right.timestampMs;
    return leftWins ? left : right;
  }

  public void write(Encoder out) {
    out.time(timestampMs);
    out.real(value);
  }

  public static Score read(Decoder in) {
    return new Score(in.time(), in.real());
  }
}
