package io.riskdiag.core.settings;

import io.riskdiag.model.Event;
import io.riskdiag.model.Spelling;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A kind of value that settings take.
 *
 * @param wanted the valid values in words
 * @param reader gives null or throws an unchecked exception for an invalid text
 */
public record ValueType<T>(String wanted, Function<String, @Nullable T> reader) {
  private static final Pattern DURATION = Pattern.compile("(\\d{1,13}) *([a-z]+)");
  private static final Duration LONGEST = Duration.ofDays(365_000);

  static final ValueType<Duration> DURATION_OR_ZERO =
      new ValueType<>(
          "a duration with a unit (ms, s, min, h, d), such as 30s", ValueType::duration);
  public static final ValueType<Duration> POSITIVE_DURATION =
      DURATION_OR_ZERO.where(
          "a duration above 0 with a unit (ms, s, min, h, d), such as 30s",
          value -> !value.isZero());
  static final ValueType<Double> RATIO = number(1);
  static final ValueType<String> TOPIC =
      matching("a topic name: up to 249 letters, digits, '.', '_' and '-'", "[\\w.-]{1,249}");

  @Nullable T parse(String text) {
    try {
      return reader.apply(text);
    } catch (IllegalArgumentException | DateTimeException e) {
      return null;
    }
  }

  ValueType<T> where(String narrower, Predicate<T> valid) {
    return new ValueType<>(
        narrower,
        text -> {
          T value = parse(text);
          return value != null && valid.test(value) ? value : null;
        });
  }

  /** An empty text stands for no value. */
  ValueType<Optional<T>> optional() {
    return new ValueType<>(
        wanted,
        text -> {
          if (text.isEmpty()) {
            return Optional.empty();
          }
          return Optional.of(required(text));
        });
  }

  static <T> ValueType<List<T>> listOf(ValueType<T> item) {
    return new ValueType<>(
        item.wanted + ", or several joined by commas",
        text ->
            Arrays.stream(text.split(",", -1))
                .map(part -> item.required(part.strip()))
                .distinct()
                .toList());
  }

  private T required(String text) {
    T value = parse(text);
    if (value == null) {
      throw new IllegalArgumentException(wanted);
    }
    return value;
  }

  static ValueType<Long> whole(long min, long max) {
    String wanted =
        max == Event.MAX_OFFSET
            ? "a whole number, at least " + min
            : "a whole number from " + min + " to " + max;
    return new ValueType<Long>(wanted, Long::valueOf)
        .where(wanted, value -> value >= min && value <= max);
  }

  static ValueType<Long> atLeast(long min) {
    return whole(min, Event.MAX_OFFSET);
  }

  static ValueType<Double> number(int max) {
    String wanted = "a number from 0 to " + max;
    return new ValueType<Double>(wanted, text -> new BigDecimal(text).doubleValue())
        .where(wanted, value -> value >= 0 && value <= max);
  }

  static ValueType<String> matching(String wanted, String regex) {
    return new ValueType<>(wanted, text -> text.matches(regex) ? text : null);
  }

  /** A constant, in any letter case and with '-' for '_'. */
  static <E extends Enum<E>> ValueType<E> oneOf(Class<E> type) {
    StringJoiner wanted = new StringJoiner(" or ");
    for (E constant : type.getEnumConstants()) {
      wanted.add(Spelling.kebabCase(constant));
    }
    return new ValueType<>(
        wanted.toString(),
        text -> Enum.valueOf(type, text.toUpperCase(Locale.ROOT).replace('-', '_')));
  }

  private static @Nullable Duration duration(String text) {
    Matcher parts = DURATION.matcher(text.equals("0") ? "0s" : text.toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      return null;
    }
    ChronoUnit unit =
        switch (parts.group(2)) {
          case "ms", "milli", "millis", "millisecond", "milliseconds" -> ChronoUnit.MILLIS;
          case "s", "sec", "secs", "second", "seconds" -> ChronoUnit.SECONDS;
          case "m", "min", "mins", "minute", "minutes" -> ChronoUnit.MINUTES;
          case "h", "hour", "hours" -> ChronoUnit.HOURS;
          case "d", "day", "days" -> ChronoUnit.DAYS;
          default -> throw new IllegalArgumentException(text);
        };
    Duration duration = Duration.of(Long.parseLong(parts.group(1)), unit);
    return duration.compareTo(LONGEST) > 0 ? null : duration;
  }
}
