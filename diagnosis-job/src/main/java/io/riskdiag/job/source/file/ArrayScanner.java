package io.riskdiag.job.source.file;

import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * A JSON array: a message is an element. Whatever follows the array is read as further arrays or as
 * lines. A JSON parser would stop at the first broken element and lose all that follow it.
 */
final class ArrayScanner extends MessageScanner {
  private long currentLine = 1;
  private long elements;
  private boolean inArray;
  private boolean isElement;
  private boolean inMessage;
  private boolean inString;
  private boolean escaped;

  /** Of brackets within the present element. */
  private int depth;

  private byte first;

  /** The last byte outside strings that was not white space. */
  private byte previous;

  ArrayScanner(InputStream in) {
    super(in);
  }

  @Override
  @Nullable Long element() {
    return isElement ? elements : null;
  }

  @Override
  boolean isCutShort() {
    return inArray && depth == 0;
  }

  @Override
  int findEnd(int limit) {
    while (next < limit) {
      int at = next++;
      byte b = buffer[at];
      if (b == '\n') {
        currentLine++;
        inString = false; // no string spans lines, so a lost quote does its harm on one line
      }
      if (!inMessage && !begins(b)) {
        start = next;
      } else if (inArray ? endsElement(b) : b == '\n') {
        inMessage = false;
        return at;
      }
    }
    return -1;
  }

  private boolean begins(byte b) {
    if (b == (inArray ? ']' : '[')) {
      inArray = !inArray;
      return false;
    }
    // A byte-order mark's bytes are above ASCII, and so negative.
    if (isSpace(b) || b == ',' || (b < 0 && !inArray && elements == 0)) {
      return false;
    }
    inMessage = true;
    isElement = inArray;
    elements += inArray ? 1 : 0;
    line = currentLine;
    first = b;
    previous = ':';
    depth = 0;
    return true;
  }

  private boolean endsElement(byte b) {
    if (inString) {
      inString = escaped || b != '"';
      escaped = !escaped && b == '\\';
      return false;
    }
    if (b == '{' && first == '{' && depth <= 1 && previous != ':') {
      next--; // no object can start here, so this is the next element after a broken one
      return true;
    }
    if (depth == 0 && (b == ',' || b == ']')) {
      inArray = b == ',';
      return true;
    }
    switch (b) {
      case '"' -> {
        inString = true;
        escaped = false;
      }
      case '{', '[' -> depth++;
      case '}', ']' -> depth = Math.max(0, depth - 1);
      default -> {}
    }
    previous = isSpace(b) ? previous : b;
    return false;
  }

  private static boolean isSpace(byte b) {
    return b == ' ' || b == '\n' || b == '\r' || b == '\t';
  }
}
