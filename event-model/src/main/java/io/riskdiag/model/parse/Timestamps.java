package io.riskdiag.model.parse;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the spellings of a timestamp as epoch milliseconds, rounding down. */
final class Timestamps {
  private static final DateTimeFormatter ISO =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendPattern("['T'][ ]")
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .appendPattern("[ ]['UTC'[XXX]][XXX][XX][X]['['VV']']")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private static final long SECONDS_BELOW = 100_000_000_000L;
  private static final long MILLIS_BELOW = SECONDS_BELOW * 1_000;
  private static final long MICROS_BELOW = MILLIS_BELOW * 1_000;
  private static final BigDecimal LONG_MAX = BigDecimal.valueOf(Long.MAX_VALUE);

  /** The text names no zone, and none is set. */
  static final class NoZone extends Exception {
    private static final long serialVersionUID = 1L;

    NoZone() {
      super(null, null, false, false);
    }
  }

  private final @Nullable ZoneId localZone;

  Timestamps(@Nullable ZoneId localZone) {
    this.localZone = localZone;
  }

  static long fromEpoch(long number) {
    if (number < SECONDS_BELOW) {
      return Math.max(number, -1) * 1_000;
    }
    return number < MILLIS_BELOW ? number : number / (number < MICROS_BELOW ? 1_000 : 1_000_000);
  }

  static long fromEpoch(BigDecimal number) {
    if (number.signum() < 0) {
      return -1;
    }
    long whole = number.min(LONG_MAX).longValue();
    return whole < SECONDS_BELOW ? number.movePointRight(3).longValue() : fromEpoch(whole);
  }

  static boolean startsLikeADate(String text) {
    return text.length() > 7 && text.charAt(4) == '-' && text.charAt(7) == '-';
  }

  long fromText(String text) throws NoZone {
    TemporalAccessor time = ISO.parse(text.replace(',', '.'));
    if (time.isSupported(ChronoField.INSTANT_SECONDS)) {
      return Instant.from(time).toEpochMilli();
    }
    ZoneId zone =
        text.regionMatches(true, text.length() - 3, "UTC", 0, 3) ? ZoneOffset.UTC : localZone;
    if (zone == null) {
      throw new NoZone();
    }
    return LocalDateTime.from(time).atZone(zone).toInstant().toEpochMilli();
  }
}
