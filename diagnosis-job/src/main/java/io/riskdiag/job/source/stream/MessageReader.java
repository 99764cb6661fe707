package io.riskdiag.job.source.stream;

import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.source.Reading;
import io.riskdiag.model.parse.EventParser;
import io.riskdiag.model.parse.Parsed;
import io.riskdiag.model.row.DeadLetter;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.function.Consumer;

/** Turns a broker's messages into readings. Not thread-safe. */
public final class MessageReader<M> {
  private static final byte[] TOMBSTONE = {};

  private final Connector<M, ?> connector;
  private final EventParser parser;
  private long nowMs;

  public MessageReader(Connector<M, ?> connector, Settings settings) {
    this.connector = connector;
    parser = Reading.parser(settings);
  }

  public void read(M message, Consumer<Reading> out) {
    byte[] value = Objects.requireNonNullElse(connector.value(message), TOMBSTONE);
    long stampedMs = connector.timestampMs(message);
    // The wall clock matters only if the broker's timestamp could be ahead of it.
    if (stampedMs < 0 || stampedMs > nowMs) {
      nowMs = System.currentTimeMillis();
    }
    long receivedMs = stampedMs < 0 ? nowMs : Math.min(nowMs, stampedMs);
    Parsed parsed = parser.parse(value, 0, value.length, receivedMs);
    Reading.emit(
        parsed,
        parsed.fault() == null
            ? null
            : DeadLetter.of(
                parsed, connector.origin(message), ByteBuffer.wrap(value), value.length),
        receivedMs,
        out);
  }
}
