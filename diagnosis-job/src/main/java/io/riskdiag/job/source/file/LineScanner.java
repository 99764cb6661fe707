package io.riskdiag.job.source.file;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** JSON Lines: a message ends at a line feed. */
final class LineScanner extends MessageScanner {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long EACH_BYTE = 0x0101010101010101L;

  LineScanner(InputStream in) {
    super(in);
  }

  @Override
  boolean advance() throws IOException {
    line++;
    return super.advance();
  }

  @Override
  int findEnd(int limit) {
    int at = next;
    // Eight bytes at a time: a byte's top bit survives this arithmetic where a line feed was.
    for (; at + Long.BYTES <= limit; at += Long.BYTES) {
      long word = (long) WORDS.get(buffer, at) ^ (EACH_BYTE * '\n');
      long found = (word - EACH_BYTE) & ~word & (EACH_BYTE << 7);
      if (found != 0) {
        at += Long.numberOfTrailingZeros(found) >>> 3;
        break;
      }
    }
    while (at < limit && buffer[at] != '\n') {
      at++;
    }
    next = Math.min(at + 1, limit);
    return at < limit ? at : -1;
  }
}
