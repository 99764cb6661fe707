package io.riskdiag.core.settings;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Locale;

/** Where in its input a job with no snapshot begins. */
public sealed interface Start {
  record Earliest() implements Start {}

  record Latest() implements Start {}

  /** The first message that the broker stamped with this time or a later one. */
  record At(Instant time) implements Start {}

  static Start parse(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "earliest" -> new Earliest();
      case "latest" -> new Latest();
      default -> new At(OffsetDateTime.parse(text).toInstant());
    };
  }
}
