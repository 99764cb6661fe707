package io.riskdiag.cli.embedded;

import io.riskdiag.job.Failure;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Keeps a second process out of a folder. The system releases it when its holder dies. */
public final class FolderLock implements Closeable {
  private final FileChannel file;

  private FolderLock(FileChannel file) {
    this.file = file;
  }

  /**
   * @param holder who else would hold it, for the message
   */
  public static FolderLock take(Path folder, String holder) {
    try {
      FileChannel file =
          FileChannel.open(
              Files.createDirectories(folder).resolve(".riskdiag.lock"),
              StandardOpenOption.CREATE,
              StandardOpenOption.WRITE);
      if (file.tryLock() == null) {
        file.close();
        throw new Failure(folder + " is in use by " + holder);
      }
      return new FolderLock(file);
    } catch (IOException e) {
      throw new Failure("cannot write to " + folder, e);
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
