package io.riskdiag.cli.diagnose;

import static java.util.Objects.requireNonNull;

import io.riskdiag.job.source.file.FileInput;
import io.riskdiag.model.row.Row;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;

/**
 * How a run of {@code diagnose} is going. Its tasks are in this JVM, but Flink hands them copies of
 * their functions, so those find it again by its id.
 */
final class Watch implements AutoCloseable {
  private static final Map<UUID, Watch> OPEN = new ConcurrentHashMap<>();

  private final UUID id = UUID.randomUUID();
  private final LongAdder bytesRead = new LongAdder();
  private final LongAdder rowsWritten = new LongAdder();
  private final Summary summary = new Summary();

  private Watch() {}

  static Watch open() {
    Watch watch = new Watch();
    OPEN.put(watch.id, watch);
    return watch;
  }

  long bytesRead() {
    return bytesRead.sum();
  }

  long rowsWritten() {
    return rowsWritten.sum();
  }

  /** Whole once the job has finished. */
  Summary summary() {
    return summary;
  }

  FileInput.Listener readListener() {
    UUID watch = id;
    return bytes -> find(watch).bytesRead.add(bytes);
  }

  MapFunction<Row, Row> tap() {
    return new Tap(id);
  }

  @Override
  public void close() {
    OPEN.remove(id);
  }

  private static Watch find(UUID id) {
    return requireNonNull(OPEN.get(id));
  }

  /** Passes rows on, and adds what one subtask saw to the summary. */
  private static final class Tap extends RichMapFunction<Row, Row> {
    private static final long serialVersionUID = 1L;
    private static final int REPORT_EVERY = 1024;

    private final UUID id;
    private transient Watch watch;
    private transient Summary part;
    private long rows;

    Tap(UUID id) {
      this.id = id;
    }

    @Override
    public void open(OpenContext context) {
      watch = find(id);
      part = new Summary();
    }

    @Override
    public Row map(Row row) {
      part.add(row);
      if (++rows % REPORT_EVERY == 0) {
        watch.rowsWritten.add(REPORT_EVERY);
      }
      return row;
    }

    @Override
    public void close() {
      if (rows > 0) {
        watch.summary.merge(part);
      }
    }
  }
}
