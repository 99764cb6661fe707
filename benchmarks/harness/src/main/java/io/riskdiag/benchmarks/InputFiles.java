package io.riskdiag.benchmarks;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/** Writes a load as JSON Lines, spread over files as it would be over partitions. */
final class InputFiles {
  private final Load load;
  private final List<OutputStream> streams = new ArrayList<>();
  private long written;

  private InputFiles(Load load) {
    this.load = load;
  }

  static List<Path> write(Load load, Path folder, int count) throws IOException {
    var files = new ArrayList<Path>();
    var writer = new InputFiles(load);
    for (int i = 0; i < count; i++) {
      Path file = folder.resolve("part-" + i + ".jsonl");
      files.add(file);
      writer.streams.add(new BufferedOutputStream(new FileOutputStream(file.toFile()), 1 << 20));
    }
    new Generator(load)
        .deliverAll(
            event -> writer.append(load.partitionOf(event, writer.written++, count), event));
    for (int i = 0; i < count; i++) {
      writer.append(i, load.closingEvent(i));
      writer.streams.get(i).close();
      // Otherwise the first contender would share the machine with the write-back.
      try (FileChannel file = FileChannel.open(files.get(i), StandardOpenOption.WRITE)) {
        file.force(false);
      }
    }
    return files;
  }

  private void append(int file, Transaction event) {
    try {
      streams.get(file).write(event.toJson(load.workload()));
      streams.get(file).write('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
