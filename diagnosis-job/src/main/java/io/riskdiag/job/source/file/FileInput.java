package io.riskdiag.job.source.file;

import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.source.Reading;
import io.riskdiag.job.state.Formats;
import io.riskdiag.model.parse.EventParser;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.Collector;

/**
 * Reads local files with no watermark before their end, so that no event in them is late. Each
 * subtask takes one share: a byte range of every large JSON Lines file, and some other files whole.
 */
public final class FileInput extends RichFlatMapFunction<Long, Reading> {
  private static final long serialVersionUID = 1L;
  private static final long SPLIT_FROM_BYTES = 1 << 20;

  /** Hears how far the reading has come. */
  public interface Listener extends Serializable {
    /** This many more bytes of the files, as they are stored, have been read. */
    void read(long bytes);
  }

  private final InputFile[] files;
  private final int shares;
  private final Settings settings;
  private final Listener listener;

  private FileInput(List<InputFile> files, int shares, Settings settings, Listener listener) {
    this.files = files.toArray(InputFile[]::new);
    this.shares = shares;
    this.settings = settings;
    this.listener = listener;
  }

  public static SingleOutputStreamOperator<Reading> read(
      StreamExecutionEnvironment env, List<InputFile> files, Settings settings, Listener listener) {
    int shares = env.getParallelism();
    return env.fromSequence(0, shares - 1L)
        .name("shares")
        .uid("source-shares")
        .flatMap(new FileInput(files, shares, settings, listener), Formats.READING.typeInfo())
        .name("files")
        .uid("source-files");
  }

  /** Reads the first messages of a file, with no job. */
  public static void sample(InputFile file, Settings settings, int limit, Consumer<Reading> out)
      throws IOException {
    new FilePart(file, 0, Long.MAX_VALUE, Reading.parser(settings), bytes -> {})
        .read(false, limit, out);
  }

  @Override
  public void flatMap(Long share, Collector<Reading> out) throws IOException {
    EventParser parser = Reading.parser(settings);
    for (int i = 0; i < files.length; i++) {
      InputFile file = files[i];
      try {
        if (isSplit(file)) {
          long to = share == shares - 1 ? Long.MAX_VALUE : file.size() / shares * (share + 1);
          new FilePart(file, file.size() / shares * share, to, parser, listener)
              .read(true, Long.MAX_VALUE, out::collect);
        } else if (i % shares == share) {
          new FilePart(file, 0, Long.MAX_VALUE, parser, listener)
              .read(false, Long.MAX_VALUE, out::collect);
        }
      } catch (EOFException e) {
        throw new InputFile.Unreadable(file.name(), "it is cut short");
      } catch (IOException e) {
        throw new InputFile.Unreadable(file.name(), String.valueOf(e.getMessage()));
      }
    }
  }

  private static boolean isSplit(InputFile file) throws IOException {
    if (file.size() < SPLIT_FROM_BYTES) {
      return false;
    }
    try (InputStream in = file.open(0)) {
      return Layout.isPlainLines(in);
    }
  }
}
