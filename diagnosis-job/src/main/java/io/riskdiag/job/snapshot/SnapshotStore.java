package io.riskdiag.job.snapshot;

import io.riskdiag.core.settings.SettingException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;

/**
 * The folders that hold one job's checkpoints and savepoints, perhaps among those of other jobs.
 */
public final class SnapshotStore {
  private static final String STOPS = "stops";

  /** A complete snapshot, not yet read: Flink gives the metadata file its name last. */
  public record Entry(Path folder, long writtenAtMs) {}

  private final String jobName;
  private final Path checkpoints;
  private final Path savepoints;

  /**
   * @param flink also configures the file systems
   * @throws SettingException if it names no checkpoint folder
   */
  public SnapshotStore(String jobName, ReadableConfig flink) {
    this.jobName = jobName;
    checkpoints =
        Snapshot.locate(
            flink
                .getOptional(CheckpointingOptions.CHECKPOINTS_DIRECTORY)
                .orElseThrow(
                    () ->
                        new SettingException(
                            "set "
                                + CheckpointingOptions.CHECKPOINTS_DIRECTORY.key()
                                + " to a folder that the whole cluster can reach")));
    savepoints =
        flink
            .getOptional(CheckpointingOptions.SAVEPOINT_DIRECTORY)
            .map(Snapshot::locate)
            .orElse(new Path(checkpoints, "savepoints"));
  }

  public Path checkpoints() {
    return checkpoints;
  }

  /** Where the savepoints go that users ask for. Nothing ever deletes those. */
  public Path savepoints() {
    return savepoints;
  }

  /** Where the snapshot of an embedded job's clean stop goes. */
  public Path stops() {
    return new Path(checkpoints, STOPS);
  }

  /**
   * Whether the job made a snapshot for its own use, and so may delete it once it has a newer one.
   */
  public static boolean isDisposable(Snapshot snapshot) {
    return snapshot.isCheckpoint() || snapshot.folder().getParent().getName().equals(STOPS);
  }

  /**
   * Newest first, by time of writing, since checkpoint numbers start lower again after a rollback.
   */
  public List<Entry> entries() throws IOException {
    Set<Entry> found = new HashSet<>();
    collect(checkpoints, 2, found);
    collect(savepoints, 2, found);
    return found.stream().sorted(Comparator.comparingLong(Entry::writtenAtMs).reversed()).toList();
  }

  /** The snapshot of an entry, unless it is another job's or has just been deleted. */
  public Optional<Snapshot> read(Entry entry) throws Snapshot.Unusable, IOException {
    try {
      return Optional.of(Snapshot.read(entry.folder()))
          .filter(snapshot -> snapshot.manifest().jobName().equals(jobName));
    } catch (Snapshot.Unusable e) {
      if (e.isForeign()
          || !entry
              .folder()
              .getFileSystem()
              .exists(new Path(entry.folder(), SnapshotFiles.METADATA))) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /** Never passes over a damaged snapshot, since the one before it would repeat output. */
  public Optional<Snapshot> newest() throws Snapshot.Unusable, IOException {
    for (Entry entry : entries()) {
      Optional<Snapshot> own = read(entry);
      if (own.isPresent()) {
        return own;
      }
    }
    return Optional.empty();
  }

  private static void collect(Path folder, int depth, Set<Entry> found) throws IOException {
    for (FileStatus entry : children(folder)) {
      String name = entry.getPath().getName();
      if (name.equals(SnapshotFiles.METADATA)) {
        found.add(new Entry(entry.getPath().getParent(), entry.getModificationTime()));
      } else if (entry.isDir()
          && depth > 0
          && !name.equals("shared")
          && !name.equals("lost+found")) {
        collect(entry.getPath(), depth - 1, found);
      }
    }
  }

  /** A running job deletes folders as they are listed. */
  private static List<FileStatus> children(Path folder) throws IOException {
    FileSystem files = folder.getFileSystem();
    try {
      FileStatus[] entries = files.listStatus(folder);
      if (entries == null && files.exists(folder)) {
        throw new IOException("cannot list " + folder);
      }
      return entries == null ? List.of() : Arrays.stream(entries).filter(Objects::nonNull).toList();
    } catch (FileNotFoundException e) {
      return List.of();
    }
  }
}
