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
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns one message into an event or a fault, for every source. Not thread-safe. */
public final class EventParser {
  public static final int MAX_MESSAGE_BYTES = 1 << 20;

  static final int MAX_ID = 256;

  /** A decision id joins a merchant id and a command id, and must be answerable. */
  private static final int MAX_DECISION_ID = 2 * MAX_ID + ":cmd:".length();

  private static final int MAX_PROSE = 4096;

  enum Type {
    TRANSACTION,
    BATCH_PROGRESS,
    BATCH_CLOSE,
    RISK_SCORE,
    MIGRATION_COMMAND,
    MIGRATION_RESULT
  }

  enum Status {
    SUCCESS,
    FAILED
  }

  private static final Type[] TYPES = Type.values();
  private static final Status[] STATUSES = Status.values();

  private final Value[] values =
      Arrays.stream(Field.values()).map(Value::new).toArray(Value[]::new);
  private final Message plain;
  private final @Nullable Translator translator;
  private final Timestamps timestamps;
  private final long maxClockSkewMs;

  /** The faults in the optional fields of the transaction being read. */
  private @Nullable String optionalFaults;

  /**
   * @param localZone the zone of timestamps that name none; without one they are rejected
   */
  public EventParser(@Nullable ZoneId localZone, Duration maxClockSkew, Mapping mapping) {
    Place root = new Place();
    for (Field field : Field.values()) {
      root.fields.put(field, get(field));
    }
    plain = new Message(root, () -> {});
    translator = mapping.isNone() ? null : new Translator(mapping);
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
    return translator == null
        ? parsePlain(bytes, from + mark, length - mark, nowMs)
        : parseMapped(translator, bytes, from + mark, length - mark, nowMs);
  }

  private Parsed parsePlain(byte[] bytes, int from, int length, long nowMs) {
    for (Value value : values) {
      value.clear();
    }
    try {
      return plain.read(bytes, from, length) ? parseValues(nowMs) : Parsed.EMPTY;
    } catch (BadMessage e) {
      return new Parsed(null, e.fault());
    }
  }

  /**
   * Commands, results and scores come from other producers than the mapped one. So a message that
   * lacks something which the mapping looks for, and has a plain type, is read as it is.
   */
  private Parsed parseMapped(Translator message, byte[] bytes, int from, int length, long nowMs) {
    try {
      if (!message.read(bytes, from, length)) {
        return Parsed.EMPTY;
      }
    } catch (BadMessage e) {
      return new Parsed(null, e.fault());
    }
    if (message.rowCount() > 1) {
      RowsParsed rows = new RowsParsed();
      for (int row = 0; row < message.rowCount(); row++) {
        rows.add(
            message.load(row, values) == Translator.Outcome.READY
                ? parseValues(nowMs)
                : Parsed.EMPTY);
      }
      return rows.together();
    }
    Translator.Outcome outcome = message.load(0, values);
    Parsed mapped = outcome == Translator.Outcome.READY ? parseValues(nowMs) : Parsed.EMPTY;
    boolean lacking =
        outcome == Translator.Outcome.UNLIKE
            || (mapped.fault() != null && mapped.fault().reason() == Reason.MISSING_FIELD);
    if (!lacking || !message.hasPlainType()) {
      return mapped;
    }
    for (Value value : values) {
      value.forgetName();
    }
    Parsed asItIs = parsePlain(bytes, from, length, nowMs);
    return asItIs.event() == null && mapped.fault() != null && !get(Field.MERCHANT_ID).isPresent()
        ? mapped
        : asItIs;
  }

  private Value get(Field field) {
    return values[field.ordinal()];
  }

  private Parsed parseValues(long nowMs) {
    try {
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
    long timestampMs = get(Field.TIMESTAMP).timestampMs(timestamps);
    Value type = get(Field.TYPE);
    return switch (type.isPresent() ? type.oneOf(TYPES) : Type.TRANSACTION) {
      case TRANSACTION -> transaction(merchantId, timestampMs);
      case BATCH_PROGRESS ->
          new BatchProgress(
              merchantId, timestampMs, id(Field.BATCH_ID), firstOffset(), lastOffset());
      case BATCH_CLOSE ->
          new BatchClose(merchantId, timestampMs, id(Field.BATCH_ID), firstOffset(), lastOffset());
      case RISK_SCORE ->
          new RiskScore(
              merchantId, timestampMs, get(Field.SCORE).number(0, 100, "a number from 0 to 100"));
      case MIGRATION_COMMAND -> command(merchantId, timestampMs);
      case MIGRATION_RESULT ->
          new MigrationResult(
              merchantId,
              timestampMs,
              get(Field.DECISION_ID).id(MAX_DECISION_ID),
              get(Field.OUTCOME).oneOf(Outcome.values()),
              prose(Field.NOTE));
    };
  }

  private Transaction transaction(String merchantId, long timestampMs) throws BadMessage {
    String batchId = id(Field.BATCH_ID);
    long offset = get(Field.OFFSET).offset();
    while (true) {
      Value field = get(Field.EXPECTED_OFFSET);
      try {
        long expectedOffset = field.isPresent() ? field.offset() : Event.ABSENT;
        field = get(Field.STATUS);
        boolean failed = field.isPresent() && field.oneOf(STATUSES) == Status.FAILED;
        field = get(Field.AMOUNT);
        // The bound keeps the variance of amounts finite.
        double amount =
            field.isPresent()
                ? field.number(-1e100, 1e100, "a number between -1e100 and 1e100")
                : Double.NaN;
        field = get(Field.CHANNEL);
        String channel = field.isPresent() ? field.id(MAX_ID) : null;
        field = get(Field.LATENCY_MS);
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
    Action action = get(Field.ACTION).oneOf(Action.values());
    Tier toTier = action == Action.MIGRATE ? get(Field.TO_TIER).oneOf(Tier.values()) : null;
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
    return get(field).id(MAX_ID);
  }

  private long firstOffset() throws BadMessage {
    return get(Field.FIRST_OFFSET).offset();
  }

  private long lastOffset() throws BadMessage {
    long last = get(Field.LAST_OFFSET).offset();
    if (last < firstOffset()) {
      throw new BadMessage(
          Reason.INVALID_FIELD, "lastOffset " + last + " is below firstOffset " + firstOffset());
    }
    return last;
  }

  private @Nullable String prose(Field field) throws BadMessage {
    Value value = get(field);
    return value.isPresent() ? value.prose(MAX_PROSE) : null;
  }
}
