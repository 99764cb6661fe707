package io.riskdiag.model.row;

import static java.util.Objects.requireNonNull;

import io.riskdiag.model.parse.Parsed;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A message that was rejected or, if {@code accepted}, counted without one of its optional fields.
 *
 * @param payloadBytes the size of the whole message
 * @param payloadBase64 the exact bytes, where {@code payload} cannot show them as text
 * @param rejectedRows of a message with several rows, of which the others counted; from 0
 */
public record DeadLetter(
    Reason reason,
    String message,
    boolean accepted,
    Source source,
    String payload,
    long payloadBytes,
    boolean payloadCut,
    @Nullable String payloadBase64,
    @Nullable List<Integer> rejectedRows)
    implements Row {

  /** Escaping can make JSON six times its text; this keeps a row under a stock broker's 1 MB. */
  public static final int MAX_PAYLOAD_BYTES = 100 * 1024;

  public enum Reason {
    MALFORMED_JSON,
    MISSING_FIELD,
    INVALID_FIELD,
    TOO_LARGE,
    FUTURE_TIMESTAMP
  }

  /** What is wrong with a message; the text names the field and the cause. */
  public record Fault(Reason reason, String message) {}

  /**
   * A file and line (and the element, within an array), Kafka's topic, partition and offset, or
   * Pulsar's topic and message id.
   */
  public record Source(
      @Nullable String file,
      @Nullable Long line,
      @Nullable Long element,
      @Nullable String topic,
      @Nullable Integer partition,
      @Nullable Long offset,
      @Nullable String messageId) {

    public static Source inFile(String file, long line, @Nullable Long element) {
      return new Source(file, line, element, null, null, null, null);
    }

    public static Source inTopic(String topic, int partition, long offset) {
      return new Source(null, null, null, topic, partition, offset, null);
    }

    public static Source inPulsar(String partitionTopic, String messageId) {
      return new Source(null, null, null, partitionTopic, null, null, messageId);
    }

    public String describe() {
      return file == null
          ? topic + (messageId == null ? "-" + partition + "@" + offset : "@" + messageId)
          : file + ":" + line + (element == null ? "" : " (element " + element + ")");
    }
  }

  /**
   * @param start the message, or as much of its start as was kept
   * @param size the size of the whole message in bytes
   */
  public static DeadLetter of(Parsed parsed, Source source, ByteBuffer start, long size) {
    Fault fault = requireNonNull(parsed.fault());
    byte[] kept = new byte[Math.min(start.remaining(), MAX_PAYLOAD_BYTES)];
    start.get(kept);
    String text = new String(kept, StandardCharsets.UTF_8);
    boolean exact = Arrays.equals(text.getBytes(StandardCharsets.UTF_8), kept);
    return new DeadLetter(
        fault.reason(),
        fault.message(),
        parsed.isAccepted(),
        source,
        text,
        size,
        kept.length < size,
        exact ? null : Base64.getEncoder().encodeToString(kept),
        parsed.rejectedRows().isEmpty() ? null : parsed.rejectedRows());
  }

  @Override
  public RowKind kind() {
    return RowKind.DEAD_LETTERS;
  }

  @Override
  public @Nullable String key() {
    return null;
  }
}
