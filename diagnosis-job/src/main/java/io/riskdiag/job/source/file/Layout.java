package io.riskdiag.job.source.file;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** How a file holds its messages, as told by its first bytes. */
final class Layout {
  private static final int HEAD_BYTES = 64 * 1024;
  private static final String GZIP_MAGIC = "\u001f\u008b";
  private static final String LEAD = "(?:ï»¿)?\\s*+";
  private static final Pattern ARRAY = Pattern.compile(LEAD + "\\[");

  /** A first line that is broken or a list, and then an object: JSON Lines after all. */
  private static final Pattern BAD_FIRST_LINE =
      Pattern.compile(LEAD + "\\[[^\\n]*[^\\s,\\[][ \\t\\r]*+\\n\\s*+\\{");

  private Layout() {}

  /** Whether any line can be read without those before it. */
  static boolean isPlainLines(InputStream file) throws IOException {
    String head = head(new BufferedInputStream(file));
    return !head.startsWith(GZIP_MAGIC) && !isArray(head);
  }

  static MessageScanner scanner(InputStream file) throws IOException {
    BufferedInputStream in = new BufferedInputStream(file);
    if (head(in).startsWith(GZIP_MAGIC)) {
      in = new BufferedInputStream(new GzipCompressorInputStream(in, true));
    }
    return isArray(head(in)) ? new ArrayScanner(in) : new LineScanner(in);
  }

  private static boolean isArray(String head) {
    return ARRAY.matcher(head).lookingAt() && !BAD_FIRST_LINE.matcher(head).lookingAt();
  }

  private static String head(BufferedInputStream in) throws IOException {
    in.mark(HEAD_BYTES);
    byte[] head = in.readNBytes(HEAD_BYTES);
    in.reset();
    return new String(head, StandardCharsets.ISO_8859_1);
  }
}
