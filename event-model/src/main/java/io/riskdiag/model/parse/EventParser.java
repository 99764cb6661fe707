package io.riskdiag.model.parse;

import io.riskdiag.model.Event;
import io.riskdiag.model.Event.BatchClose;
import io.riskdiag.model.Event.BatchProgress;
import io.riskdiag.model.Event.RiskScore;
import io.riskdiag.model.Event.Transaction;
import io.riskdiag.model.Instruction.Action;
import io.riskdiag.model.Instruction.MigrationCommand;
import io.riskdiag.model.Instruction.MigrationResult;
import io.riskdiag.model.Instruction.Outcome;
import io.riskdiag.model.Tier;
import io.riskdiag.model.row.DeadLetter.Fault;
import io.riskdiag.model.row.DeadLetter.Reason;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Turns one message into an event or a fault, for every source. Not thread-safe. */
public final class EventParser {
  public static final int MAX_MESSAGE_BYTES = 1 << 20;

  private static final int MAX_ID = 256;

  /** A decision id joins a merchant id and a command id, and must be answerable. */
  private static final int MAX_DECISION_ID = 2 * MAX_ID + ":cmd:".length();

  private static final int MAX_PROSE = 4096;

  private enum Type {
    TRANSACTION,
    BATCH_PROGRESS,
    BATCH_CLOSE,
    RISK_SCORE,
    MIGRATION_COMMAND,
    MIGRATION_RESULT
  }

  private enum Status {
    SUCCESS,
    FAILED
  }

  private static final Type[] TYPES = Type.values();
  private static final Status[] STATUSES = Status.values();

  private final Message message = new Message();
  private final Timestamps timestamps;
  private final long maxClockSkewMs;

  /** The faults in the optional fields of the transaction being read. */
  private @Nullable String optionalFaults;

  /**
   * @param localZone the zone of timestamps that name none; without one they are rejected
   */
  public EventParser(@Nullable ZoneId localZone, Duration maxClockSkew) {
    this.timestamps = new Timestamps(localZone);
    this.maxClockSkewMs = maxClockSkew.toMillis();
  }

  /** The fault of a message that is too long to be read. */
  public static Parsed tooLarge(long bytes) {
    return new Parsed(
        null,
        new Fault(Reason.TOO_LARGE, "the message has " + bytes + " bytes, and the limit is 1 MiB"));
  }

  /**
   * @param nowMs the earlier of the wall clock and, if there is one, the broker's timestamp
   */
  public Parsed parse(byte[] bytes, int from, int length, long nowMs) {
    if (length > MAX_MESSAGE_BYTES) {
      return tooLarge(length);
    }
    int mark = byteOrderMarkLength(bytes, from, length);
    try {
      if (!message.read(bytes, from + mark, length - mark)) {
        return Parsed.EMPTY;
      }
      optionalFaults = null;
      Event event = event();
      if (event.timestampMs() - nowMs > maxClockSkewMs) {
        throw new BadMessage(
            Reason.FUTURE_TIMESTAMP,
            "timestamp "
                + Instant.ofEpochMilli(event.timestampMs())
                + " is more than input.max-clock-skew ahead of the time of receipt; check the producer's clock and time zone");
      }
      return new Parsed(
          event,
          optionalFaults == null
              ? null
              : new Fault(
                  Reason.INVALID_FIELD, optionalFaults + "; the transaction counts without it"));
    } catch (BadMessage e) {
      return new Parsed(null, e.fault());
    }
  }

  private static int byteOrderMarkLength(byte[] bytes, int from, int length) {
    return length >= 3
            && bytes[from] == (byte) 0xEF
            && bytes[from + 1] == (byte) 0xBB
            && bytes[from + 2] == (byte) 0xBF
        ? 3
        : 0;
  }

  private Event event() throws BadMessage {
    String merchantId = id(Field.MERCHANT_ID);
    long timestampMs = message.get(Field.TIMESTAMP).timestampMs(timestamps);
    Value type = message.get(Field.TYPE);
    return switch (type.isPresent() ? type.oneOf(TYPES) : Type.TRANSACTION) {
      case TRANSACTION -> transaction(merchantId, timestampMs);
      case BATCH_PROGRESS ->
          new BatchProgress(
              merchantId, timestampMs, id(Field.BATCH_ID), firstOffset(), lastOffset());
      case BATCH_CLOSE ->
          new BatchClose(merchantId, timestampMs, id(Field.BATCH_ID), firstOffset(), lastOffset());
      case RISK_SCORE ->
          new RiskScore(
              merchantId,
              timestampMs,
              message.get(Field.SCORE).number(0, 100, "a number from 0 to 100"));
      case MIGRATION_COMMAND -> command(merchantId, timestampMs);
      case MIGRATION_RESULT ->
          new MigrationResult(
              merchantId,
              timestampMs,
              message.get(Field.DECISION_ID).id(MAX_DECISION_ID),
              message.get(Field.OUTCOME).oneOf(Outcome.values()),
              prose(Field.NOTE));
    };
  }

  private Transaction transaction(String merchantId, long timestampMs) throws BadMessage {
    String batchId = id(Field.BATCH_ID);
    long offset = message.get(Field.OFFSET).offset();
    while (true) {
      Value field = message.get(Field.EXPECTED_OFFSET);
      try {
        long expectedOffset = field.isPresent() ? field.offset() : Event.ABSENT;
        field = message.get(Field.STATUS);
        boolean failed = field.isPresent() && field.oneOf(STATUSES) == Status.FAILED;
        field = message.get(Field.AMOUNT);
        // The bound keeps the variance of amounts finite.
        double amount =
            field.isPresent()
                ? field.number(-1e100, 1e100, "a number between -1e100 and 1e100")
                : Double.NaN;
        field = message.get(Field.CHANNEL);
        String channel = field.isPresent() ? field.id(MAX_ID) : null;
        field = message.get(Field.LATENCY_MS);
        long latencyMicros =
            field.isPresent()
                ? Math.round(1000 * field.number(0, 1e15, "a number from 0 to 1e15"))
                : Event.ABSENT;
        return new Transaction(
            merchantId,
            timestampMs,
            batchId,
            offset,
            expectedOffset,
            failed,
            amount,
            channel,
            latencyMicros);
      } catch (BadMessage e) {
        // The record did arrive, and must not become a gap: read it again without that field.
        optionalFaults = (optionalFaults == null ? "" : optionalFaults + "; ") + e.getMessage();
        field.clear();
      }
    }
  }

  private MigrationCommand command(String merchantId, long timestampMs) throws BadMessage {
    String commandId = id(Field.COMMAND_ID);
    Action action = message.get(Field.ACTION).oneOf(Action.values());
    Tier toTier = action == Action.MIGRATE ? message.get(Field.TO_TIER).oneOf(Tier.values()) : null;
    return new MigrationCommand(
        merchantId,
        timestampMs,
        commandId,
        action,
        toTier,
        prose(Field.OPERATOR),
        prose(Field.NOTE));
  }

  private String id(Field field) throws BadMessage {
    return message.get(field).id(MAX_ID);
  }

  private long firstOffset() throws BadMessage {
    return message.get(Field.FIRST_OFFSET).offset();
  }

  private long lastOffset() throws BadMessage {
    long last = message.get(Field.LAST_OFFSET).offset();
    if (last < firstOffset()) {
      throw new BadMessage(
          Reason.INVALID_FIELD, "lastOffset " + last + " is below firstOffset " + firstOffset());
    }
    return last;
  }

  private @Nullable String prose(Field field) throws BadMessage {
    Value value = message.get(field);
    return value.isPresent() ? value.prose(MAX_PROSE) : null;
  }
}
