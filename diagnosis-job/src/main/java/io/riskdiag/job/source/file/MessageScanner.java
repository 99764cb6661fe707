package io.riskdiag.job.source.file;

import io.riskdiag.model.parse.EventParser;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a stream of bytes into messages without reading them, so that one bad message costs no
 * other. It holds one buffer, whatever the size of the stream or of a message.
 */
abstract class MessageScanner {
  /** Room for the longest message and its line end. */
  private static final int LONGEST = EventParser.MAX_MESSAGE_BYTES + 2;

  private static final int READ_BYTES = 128 * 1024;

  final byte[] buffer = new byte[LONGEST + READ_BYTES];

  /** Where the present message starts. {@link #findEnd} may move it on, past what is no message. */
  int start;

  /** Where the scan goes on. */
  int next;

  /** The line on which the present message starts, counted from 1 at the start of the stream. */
  long line;

  private final InputStream in;
  private int end;
  private int limit;

  /** The bytes that were read and are no longer in the buffer. */
  private long discarded;

  /** Those among them that are the middle of the present message, which is then too long. */
  private long cutOut;

  private boolean atEnd;

  MessageScanner(InputStream in) {
    this.in = in;
  }

  /**
   * Scans from {@link #next} towards the limit. Returns the end of the message and leaves {@code
   * next} behind its separator, or returns -1 and leaves it at the limit.
   */
  abstract int findEnd(int limit);

  /** The place of the present message in its array, from 1. */
  @Nullable Long element() {
    return null;
  }

  /** After the last message: whether the stream stopped where it visibly should not have. */
  boolean isCutShort() {
    return false;
  }

  /** Moves to the next message, and returns whether there is one. */
  boolean advance() throws IOException {
    start = next;
    cutOut = 0;
    while ((end = findEnd(limit)) < 0) {
      if (!fill()) {
        end = limit;
        return start < end;
      }
    }
    return true;
  }

  /** The bytes of the message that are in the buffer, less a carriage return at its end. */
  int length() {
    return end - start - (end > start && buffer[end - 1] == '\r' ? 1 : 0);
  }

  long size() {
    return length() + cutOut;
  }

  /** How many bytes of the stream have been scanned. */
  long position() {
    return discarded + next;
  }

  private boolean fill() throws IOException {
    if (atEnd) {
      return false;
    }
    int kept = Math.min(limit - start, LONGEST);
    if (start > 0) {
      System.arraycopy(buffer, start, buffer, 0, kept);
    }
    cutOut += limit - start - kept;
    discarded += limit - kept;
    start = 0;
    next = kept;
    int read = in.read(buffer, kept, READ_BYTES);
    atEnd = read < 0;
    limit = kept + Math.max(0, read);
    return !atEnd;
  }
}
