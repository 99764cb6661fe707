package io.riskdiag.cli.run;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;

/** The checkpoints and savepoints under a checkpoint folder. */
final class Snapshots {
  private static final String METADATA = "_metadata";
  private static final String STOPS = "stops";

  /** A complete snapshot: Flink gives the metadata file its name last. */
  record Snapshot(Path folder, long writtenAtMs) {

    /** Whether the job made it for its own use, and so may delete it once it has a newer one. */
    boolean isTheJobsOwn() {
      return folder.getName().startsWith("chk-") || folder.getParent().getName().equals(STOPS);
    }
  }

  private final Path root;

  Snapshots(Path root) {
    this.root = root;
  }

  /** Reads a path with no scheme as a local one. */
  static Path locate(String given) {
    Path path = new Path(given);
    return path.toUri().getScheme() == null ? Path.fromLocalFile(new File(given)) : path;
  }

  /** Where the snapshot of a clean stop goes. */
  Path stops() {
    return new Path(root, STOPS);
  }

  /** By time of writing, since checkpoint numbers start lower again after a rollback. */
  Optional<Snapshot> newest() throws IOException {
    List<Snapshot> found = new ArrayList<>();
    FileSystem files = root.getFileSystem();
    if (files.exists(root)) {
      collect(files, root, 2, found);
    }
    return found.stream().max(Comparator.comparingLong(Snapshot::writtenAtMs));
  }

  private static void collect(FileSystem files, Path folder, int depth, List<Snapshot> found)
      throws IOException {
    FileStatus[] entries = files.listStatus(folder);
    if (entries == null) {
      throw new IOException("cannot list " + folder);
    }
    for (FileStatus entry : entries) {
      String name = entry.getPath().getName();
      if (name.equals(METADATA)) {
        found.add(new Snapshot(folder, entry.getModificationTime()));
      } else if (entry.isDir()
          && depth > 0
          && !name.equals("shared")
          && !name.equals("lost+found")) {
        collect(files, entry.getPath(), depth - 1, found);
      }
    }
  }
}
