package io.riskdiag.sinks;

import io.riskdiag.model.row.RowKind;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.flink.util.FileUtils;

/**
 * The output folder of {@code diagnose}. Rows go to a hidden folder inside it, and get their real
 * names only when all are written; earlier results stay until then.
 */
public final class ResultFolder implements Closeable {
  private final Path folder;
  private final Path unfinished;

  public ResultFolder(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder);
    unfinished = Files.createTempDirectory(folder, ".unfinished-").toAbsolutePath();
    for (RowKind kind : RowKind.values()) {
      Files.createFile(unfinished.resolve(kind.fileName()));
    }
  }

  public FileRowSink sink() {
    return new FileRowSink(unfinished);
  }

  /** The old diagnoses go first and the new ones come last, so a mixed set never has any. */
  public synchronized void publish() throws IOException {
    List<RowKind> kinds = Arrays.asList(RowKind.values());
    for (RowKind kind : kinds) {
      Files.deleteIfExists(folder.resolve(kind.fileName()));
    }
    Collections.reverse(kinds);
    for (RowKind kind : kinds) {
      Files.move(
          unfinished.resolve(kind.fileName()),
          folder.resolve(kind.fileName()),
          StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /** Removes what was not published. */
  @Override
  public synchronized void close() throws IOException {
    FileUtils.deleteDirectory(unfinished.toFile());
  }
}
