package io.riskdiag.job.source.file;

import io.riskdiag.job.source.Reading;
import io.riskdiag.model.parse.EventParser;
import io.riskdiag.model.parse.Parsed;
import io.riskdiag.model.row.DeadLetter;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** The messages of a file that start in a range of its bytes. */
final class FilePart {
  private static final DeadLetter.Fault UNCLOSED_ARRAY =
      new DeadLetter.Fault(
          DeadLetter.Reason.MALFORMED_JSON,
          "the JSON array has no closing bracket: the file may be cut short");

  private final InputFile file;
  private final long to;
  private final EventParser parser;
  private final FileInput.Listener listener;

  /** One byte before the range, to tell whether the range begins with a new line. */
  private final long scanFrom;

  /** The line feeds before {@link #scanFrom}. They are counted only if a dead letter needs them. */
  private long linesBefore = -1;

  private long nowMs = System.currentTimeMillis();

  FilePart(InputFile file, long from, long to, EventParser parser, FileInput.Listener listener) {
    this.file = file;
    this.scanFrom = Math.max(0, from - 1);
    this.to = to;
    this.parser = parser;
    this.listener = listener;
  }

  /**
   * @param limit the most messages to read
   */
  void read(boolean knownToBeLines, long limit, Consumer<Reading> out) throws IOException {
    try (InputStream in = new Reporting(file.open(scanFrom))) {
      MessageScanner scanner = knownToBeLines ? new LineScanner(in) : Layout.scanner(in);
      if (scanFrom > 0) {
        scanner.advance(); // the line that the part before this one owns
      }
      for (long left = limit;
          left > 0 && scanFrom + scanner.position() < to && scanner.advance();
          left--) {
        readMessage(scanner, out);
      }
      if (scanner.isCutShort()) {
        out.accept(
            new Reading(
                null,
                DeadLetter.of(
                    new Parsed(null, UNCLOSED_ARRAY), source(scanner), ByteBuffer.allocate(0), 0),
                nowMs));
      }
    }
  }

  private void readMessage(MessageScanner scanner, Consumer<Reading> out) throws IOException {
    long size = scanner.size();
    Parsed parsed =
        size > EventParser.MAX_MESSAGE_BYTES
            ? EventParser.tooLarge(size)
            : parser.parse(scanner.buffer, scanner.start, (int) size, nowMs);
    Reading.emit(
        parsed,
        parsed.fault() == null
            ? null
            : DeadLetter.of(
                parsed,
                source(scanner),
                ByteBuffer.wrap(scanner.buffer, scanner.start, scanner.length()),
                size),
        nowMs,
        out);
  }

  private DeadLetter.Source source(MessageScanner scanner) throws IOException {
    if (linesBefore < 0) {
      linesBefore = scanFrom == 0 ? 0 : countLinesBefore();
    }
    return DeadLetter.Source.inFile(file.name(), linesBefore + scanner.line, scanner.element());
  }

  private long countLinesBefore() throws IOException {
    try (InputStream in = file.open(0)) {
      LineScanner lines = new LineScanner(in);
      while (lines.advance() && lines.position() <= scanFrom) {
        // only the count matters
      }
      return lines.line - 1;
    }
  }

  /** Tells the listener of each read, and keeps the time of receipt current on a slow pipe. */
  private final class Reporting extends FilterInputStream {
    Reporting(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] bytes, int from, int length) throws IOException {
      int read = in.read(bytes, from, length);
      nowMs = System.currentTimeMillis();
      listener.read(Math.max(0, read));
      return read;
    }
  }
}
