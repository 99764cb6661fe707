package io.riskdiag.model.parse;

import java.io.InputStream;
import java.io.OutputStream;

/**
 * Hands messages to one long-lived JSON parser, since making a parser costs a fifth of reading a
 * message. To the parser, the stream ends wherever the present message does.
 */
final class MessageFeed extends InputStream {
  private byte[] bytes = {};
  private int position;
  private int end;

  /** Takes back what the parser read ahead. */
  final OutputStream unread =
      new OutputStream() {
        @Override
        public void write(int b) {
          position--;
        }

        @Override
        public void write(byte[] buffered, int from, int length) {
          position -= length;
        }
      };

  void load(byte[] message, int from, int length) {
    bytes = message;
    position = from;
    end = from + length;
  }

  /** Whether nothing but white space is left of the message. */
  boolean isSpent() {
    for (int at = position; at < end; at++) {
      if (bytes[at] != ' ' && bytes[at] != '\r' && bytes[at] != '\n' && bytes[at] != '\t') {
        return false;
      }
    }
    return true;
  }

  @Override
  public int read() {
    return position < end ? bytes[position++] & 0xFF : -1;
  }

  @Override
  public int read(byte[] target, int from, int length) {
    int count = Math.min(length, end - position);
    System.arraycopy(bytes, position, target, from, count);
    position += count;
    return count == 0 && length > 0 ? -1 : count;
  }
}
