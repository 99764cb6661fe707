package io.riskdiag.job.source;

import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.model.Event;
import io.riskdiag.model.parse.EventParser;
import io.riskdiag.model.parse.Parsed;
import io.riskdiag.model.row.DeadLetter;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a source made of a message: an event, a dead letter, both, or neither if it was empty or
 * ignored.
 *
 * @param receivedMs the earlier of the wall clock and the broker's timestamp
 */
public record Reading(@Nullable Event event, @Nullable DeadLetter deadLetter, long receivedMs) {
  /** Gives a message's readings: one, or one for each of its events. */
  public static void emit(
      Parsed parsed, @Nullable DeadLetter letter, long receivedMs, Consumer<Reading> out) {
    out.accept(new Reading(parsed.event(), letter, receivedMs));
    for (int i = 0; i < parsed.further().size(); i++) {
      out.accept(new Reading(parsed.further().get(i), null, receivedMs));
    }
  }

  public static EventParser parser(Settings settings) {
    return new EventParser(
        settings.get(Keys.TIMEZONE).orElse(null),
        settings.get(Keys.MAX_CLOCK_SKEW),
        settings.mapping());
  }
}
