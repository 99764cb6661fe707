package io.riskdiag.job.source;

import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.model.Event;
import io.riskdiag.model.parse.EventParser;
import io.riskdiag.model.row.DeadLetter;
import org.jspecify.annotations.Nullable;

/**
 * What a source made of one message: an event, a dead letter, both, or neither if it was empty.
 *
 * @param receivedMs the earlier of the wall clock and the broker's timestamp
 */
public record Reading(@Nullable Event event, @Nullable DeadLetter deadLetter, long receivedMs) {

  public static EventParser parser(Settings settings) {
    return new EventParser(
        settings.get(Keys.TIMEZONE).orElse(null), settings.get(Keys.MAX_CLOCK_SKEW));
  }
}
