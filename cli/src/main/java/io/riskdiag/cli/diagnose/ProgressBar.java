package io.riskdiag.cli.diagnose;

import io.riskdiag.job.source.file.InputFile;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One line on standard error that follows a run. It shows only if that is a terminal. */
final class ProgressBar implements AutoCloseable {
  private static final String CLEAR_LINE = "\r\u001b[K";
  private static final int WIDTH = 30;

  private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
  private final Watch watch;
  private final PrintWriter err;

  /** Negative if a pipe is among the inputs. */
  private final long totalBytes;

  private @Nullable ScheduledFuture<?> drawing;

  ProgressBar(Watch watch, List<InputFile> files, PrintWriter err) {
    this.watch = watch;
    this.err = err;
    totalBytes =
        files.stream().anyMatch(file -> file.size() < 0)
            ? -1
            : files.stream().mapToLong(InputFile::size).sum();
    // Java can tell only of standard input and output, so the launcher looks.
    if (Boolean.getBoolean("riskdiag.terminal")) {
      drawing = clock.scheduleWithFixedDelay(this::draw, 0, 200, TimeUnit.MILLISECONDS);
    }
  }

  private synchronized void draw() {
    if (!clock.isShutdown()) {
      err.print(CLEAR_LINE + line());
      err.flush();
    }
  }

  private String line() {
    long read = watch.bytesRead();
    if (totalBytes < 0) {
      return "Read " + (read >> 20) + " MiB, wrote " + watch.rowsWritten() + " rows";
    }
    long percent = read >= totalBytes ? 100 : 100 * read / totalBytes;
    int filled = (int) (percent * WIDTH / 100);
    return "["
        + "#".repeat(filled)
        + "-".repeat(WIDTH - filled)
        + "] "
        + percent
        + "% read"
        + (percent < 100 ? "" : ", " + watch.rowsWritten() + " rows written");
  }

  @Override
  public synchronized void close() {
    clock.shutdown();
    if (drawing != null) {
      drawing = null;
      err.print(CLEAR_LINE);
      err.flush();
    }
  }
}
