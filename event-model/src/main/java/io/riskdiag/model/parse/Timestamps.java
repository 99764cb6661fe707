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
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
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

  private static final int SECONDS_AT = "2026-03-01T08:00:".length();
  private static final int REMEMBERED_MINUTES = 4096;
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

  private final Map<String, Long> minutes = new HashMap<>();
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

  /** Neighbouring events share their minute and zone, so only the seconds are read each time. */
  long fromText(String text) throws NoZone {
    if (!isDigit(text, SECONDS_AT + 1)
        || !isDigit(text, SECONDS_AT)
        || text.charAt(SECONDS_AT) > '5'
        || text.charAt(SECONDS_AT - 1) != ':') {
      return parse(text);
    }
    int millis =
        10_000 * (text.charAt(SECONDS_AT) - '0') + 1_000 * (text.charAt(SECONDS_AT + 1) - '0');
    int end = SECONDS_AT + 2;
    if (isDigit(text, end + 1) && (text.charAt(end) == '.' || text.charAt(end) == ',')) {
      for (int unit = 100; isDigit(text, ++end); unit /= 10) {
        millis += unit * (text.charAt(end) - '0');
      }
    }
    String minute = text.substring(0, SECONDS_AT) + "00.000000000" + text.substring(end);
    Long minuteMs = minutes.get(minute);
    if (minuteMs == null) {
      if (minutes.size() == REMEMBERED_MINUTES) {
        minutes.clear();
      }
      minuteMs = parse(minute);
      minutes.put(minute, minuteMs);
    }
    return minuteMs + millis;
  }

  private static boolean isDigit(String text, int at) {
    return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
  }

  private long parse(String text) throws NoZone {
    TemporalAccessor time = ISO.parse(text);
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
