package io.riskdiag.sinks;

import io.riskdiag.model.json.RowWriter;
import io.riskdiag.model.row.Row;
import io.riskdiag.model.row.RowKind;
import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;

/**
 * Appends rows to one file per kind in a local folder. Subtasks share the files: each appends whole
 * lines only, and all rows of a merchant come from one subtask, so they keep their order.
 */
public final class FileRowSink implements Sink<Row> {
  private static final long serialVersionUID = 1L;
  private static final int APPEND_BYTES = 256 * 1024;

  private final String folder;

  public FileRowSink(Path folder) {
    this.folder = folder.toString();
  }

  @Override
  public SinkWriter<Row> createWriter(WriterInitContext context) {
    return new Writer(Path.of(folder));
  }

  @Override
  @SuppressWarnings("deprecation") // abstract in Flink 1.20, though never called
  public SinkWriter<Row> createWriter(InitContext context) {
    return new Writer(Path.of(folder));
  }

  private static final class Writer implements SinkWriter<Row> {
    private final Path folder;
    private final Map<RowKind, Lines> files = new EnumMap<>(RowKind.class);

    Writer(Path folder) {
      this.folder = folder;
    }

    @Override
    public void write(Row row, Context context) throws IOException {
      Lines lines = files.get(row.kind());
      if (lines == null) {
        lines = new Lines(folder.resolve(row.kind().fileName()));
        files.put(row.kind(), lines);
      }
      lines.add(row);
    }

    @Override
    public void flush(boolean endOfInput) throws IOException {
      for (Lines lines : files.values()) {
        lines.append();
      }
    }

    @Override
    public void close() throws IOException {
      for (Lines lines : files.values()) {
        lines.file.close();
      }
    }
  }

  private static final class Lines {
    private final ByteArrayOutputStream waiting = new ByteArrayOutputStream();
    private final RowWriter json = new RowWriter(waiting);
    private final OutputStream file;

    Lines(Path path) throws IOException {
      file = new FileOutputStream(path.toFile(), true);
    }

    void add(Row row) throws IOException {
      json.write(row);
      waiting.write('\n');
      if (waiting.size() >= APPEND_BYTES) {
        append();
      }
    }

    /** The system may cut a write in two, and another subtask must not come between. */
    void append() throws IOException {
      synchronized (Lines.class) {
        waiting.writeTo(file);
      }
      waiting.reset();
    }
  }
}
