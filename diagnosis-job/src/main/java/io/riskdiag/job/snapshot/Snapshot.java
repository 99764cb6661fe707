package io.riskdiag.job.snapshot;

import io.riskdiag.core.Slides;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.Failure;
import io.riskdiag.job.Pipeline;
import io.riskdiag.job.StreamJob;
import io.riskdiag.job.source.stream.Bookmark;
import io.riskdiag.job.source.stream.Connector;
import io.riskdiag.job.state.Manifest;
import io.riskdiag.job.state.Progress;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.io.SimpleVersionedSerialization;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * A checkpoint or savepoint of this job that is whole and that this release can read.
 *
 * @param sourceUid tells the kind of broker that the bookmarks are for
 */
public record Snapshot(
    Path folder,
    long bytes,
    Manifest manifest,
    Progress progress,
    String sourceUid,
    List<Bookmark> bookmarks) {
  /** What is at a path cannot be restored. */
  public static final class Unusable extends Exception {
    private static final long serialVersionUID = 1L;
    private final boolean foreign;

    private Unusable(String message, boolean foreign) {
      super(message);
      this.foreign = foreign;
    }

    /** Whether it is known to be of some other program. */
    public boolean isForeign() {
      return foreign;
    }
  }

  /** Reads a path with no scheme as a local one, and that of a metadata file as its folder. */
  public static Path locate(String given) {
    Path path = new Path(given);
    path = path.toUri().getScheme() == null ? Path.fromLocalFile(new File(given)) : path;
    return path.getName().equals(SnapshotFiles.METADATA) ? path.getParent() : path;
  }

  public static Snapshot read(Path folder) throws Unusable, IOException {
    if (!folder.getFileSystem().exists(new Path(folder, SnapshotFiles.METADATA))) {
      throw new Unusable(
          "there is no snapshot at "
              + folder
              + (folder.getFileSystem().exists(folder)
                  ? ": it has no " + SnapshotFiles.METADATA + " file"
                  : ""),
          false);
    }
    try {
      SnapshotFiles files = new SnapshotFiles(folder);
      if (!files.hasOperator(Pipeline.DIAGNOSE) || !files.hasOperator(Pipeline.FLEET)) {
        throw new Unusable(folder + " is a snapshot of another Flink job, not of riskdiag", true);
      }
      Optional<String> damage = files.damage();
      if (damage.isPresent()) {
        throw new Unusable("the snapshot " + folder + " is damaged: " + damage.get(), false);
      }
      return read(folder, files);
    } catch (Unusable e) {
      throw e;
    } catch (Exception e) {
      boolean cutShort = ExceptionUtils.findThrowable(e, EOFException.class).isPresent();
      throw new Unusable(
          "the snapshot "
              + folder
              + (cutShort
                  ? " is damaged: its " + SnapshotFiles.METADATA + " is cut short"
                  : " cannot be read: " + Failure.rootMessage(e)),
          false);
    }
  }

  private static Snapshot read(Path folder, SnapshotFiles files) throws Exception {
    Progress progress =
        Collections.max(
            files.list(Pipeline.DIAGNOSE, Progress.state(), true),
            Comparator.comparingLong(Progress::evaluatedThrough));
    Manifest manifest =
        files.list(Pipeline.FLEET, Manifest.state(), false).stream()
            .findFirst()
            .orElseThrow(() -> new IOException("it has no manifest"));
    Connector<?, ?> connector =
        StreamJob.connectors(Settings.of(Map.of())).stream()
            .filter(known -> files.hasOperator(known.uid()))
            .findFirst()
            .orElseThrow(() -> new IOException("its source is of an unknown kind"));
    return new Snapshot(
        folder, files.bytes(), manifest, progress, connector.uid(), bookmarks(files, connector));
  }

  private static <S extends SourceSplit> List<Bookmark> bookmarks(
      SnapshotFiles files, Connector<?, S> connector) throws Exception {
    List<Bookmark> bookmarks = new ArrayList<>();
    for (byte[] split :
        files.list(
            connector.uid(),
            new ListStateDescriptor<>("SourceReaderState", BytePrimitiveArraySerializer.INSTANCE),
            false)) {
      bookmarks.add(
          connector.bookmark(
              SimpleVersionedSerialization.readVersionAndDeSerialize(
                  connector.splitSerializer(), split)));
    }
    bookmarks.sort(Comparator.comparing(Bookmark::partition));
    return bookmarks;
  }

  public boolean isCheckpoint() {
    return folder.getName().startsWith("chk-");
  }

  public Instant writtenAt() {
    return Instant.ofEpochMilli(manifest.writtenAtMs());
  }

  /** The end of the last window that was evaluated, if any was. */
  public @Nullable Instant evaluatedThrough() {
    return progress.evaluatedThrough() == Slides.NEVER
        ? null
        : Instant.ofEpochMilli(progress.evaluatedThrough());
  }
}
