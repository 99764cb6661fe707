package io.riskdiag.job.source;

import static java.util.Objects.requireNonNull;

import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.model.Event;
import io.riskdiag.model.parse.EventParser;
import io.riskdiag.model.parse.Parsed;
import io.riskdiag.model.row.DeadLetter;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * What a source made of one message: an event, a dead letter, both, or neither if it was empty.
 *
 * @param receivedMs the earlier of the wall clock and the broker's timestamp
 */
public record Reading(@Nullable Event event, @Nullable DeadLetter deadLetter, long receivedMs) {

  /**
   * @param start the message, or as much of its start as was kept
   * @param size the size of the whole message in bytes
   */
  public static Reading faulty(
      Parsed parsed, DeadLetter.Source source, ByteBuffer start, long size, long receivedMs) {
    return new Reading(
        parsed.event(),
        DeadLetter.of(requireNonNull(parsed.fault()), parsed.event() != null, source, start, size),
        receivedMs);
  }

  public static EventParser parser(Settings settings) {
    return new EventParser(
        settings.get(Keys.TIMEZONE).orElse(null), settings.get(Keys.MAX_CLOCK_SKEW));
  }
}
