package io.riskdiag.job.launch;

import io.riskdiag.core.Words;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.SettingException;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.core.settings.Start;
import io.riskdiag.job.Failure;
import io.riskdiag.job.JobTopics;
import io.riskdiag.job.KafkaCluster;
import io.riskdiag.job.StreamJob;
import io.riskdiag.job.snapshot.Snapshot;
import io.riskdiag.job.snapshot.SnapshotStore;
import io.riskdiag.job.source.stream.Bookmark;
import io.riskdiag.job.source.stream.InputBroker;
import io.riskdiag.job.source.stream.Position;
import io.riskdiag.job.state.Manifest;
import io.riskdiag.model.row.RowKind;
import io.riskdiag.sinks.TopicReader;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.flink.configuration.CheckpointingOptions;
import org.jspecify.annotations.Nullable;

/**
 * Checks a start against the snapshots, the settings and the brokers. Every way to start uses it.
 */
public final class Planner {
  private final Settings settings;
  private final SnapshotStore store;
  private final Waivers waivers;
  private final InputBroker input;
  private final List<String> facts = new ArrayList<>();
  private final List<RuntimeException> refusals = new ArrayList<>();
  private final Map<String, Position> floors = new HashMap<>();

  private Planner(Settings settings, SnapshotStore store, Waivers waivers, InputBroker input) {
    this.settings = settings;
    this.store = store;
    this.waivers = waivers;
    this.input = input;
  }

  /**
   * @param path the snapshot to start from, or null for the newest, if there is one
   */
  public static StartPlan plan(
      Settings settings, SnapshotStore store, @Nullable String path, Waivers waivers)
      throws Exception {
    Snapshot from;
    try {
      from = path == null ? store.newest().orElse(null) : Snapshot.read(Snapshot.locate(path));
    } catch (Snapshot.Unusable e) {
      throw new Failure(
          e.getMessage()
              + (path == null
                  ? "; it is the newest, so choose another from 'riskdiag savepoint list'"
                  : ""));
    }
    try (KafkaCluster output = KafkaCluster.output(settings);
        InputBroker input = StreamJob.connector(settings).broker()) {
      output.id();
      output.checkTransactionTimeout(settings.get(Keys.TRANSACTION_TIMEOUT));
      String inputId = input.id();
      Planner planner = new Planner(settings, store, waivers, input);
      if (from == null) {
        planner.startEmpty();
      } else {
        planner.resume(from, inputId);
        planner.checkRepeats(from, path != null);
      }
      return new StartPlan(from, planner.facts, planner.refusals, inputId, planner.floors);
    }
  }

  private void startEmpty() throws Exception {
    facts.add("Starting empty: there is no snapshot yet in " + store.checkpoints());
    findStart();
    for (RowKind kind : List.of(RowKind.DECISIONS, RowKind.STANDINGS)) {
      try (TopicReader reader = JobTopics.reader(settings, kind)) {
        if (!waivers.allowEmpty && reader.anyToEnd(record -> true)) {
          refuse(
              "there is no snapshot in "
                  + store.checkpoints()
                  + ", but "
                  + settings.get(Keys.topic(kind))
                  + " has committed records, and an empty start would put every merchant back at LOW; set "
                  + CheckpointingOptions.CHECKPOINTS_DIRECTORY.key()
                  + ", name a snapshot, or start with --allow-empty");
          return;
        }
      }
    }
  }

  /**
   * Fixes the start now, so that a restart before the first checkpoint begins at the same place.
   */
  private void findStart() throws Exception {
    Start start = settings.get(Keys.SOURCE_START);
    if (start instanceof Start.At at && at.time().isAfter(Instant.now())) {
      refuse(
          Keys.SOURCE_START.key()
              + " is in the future, where no broker has a position yet; choose latest");
    } else {
      floors.putAll(input.positions(start));
    }
  }

  private void resume(Snapshot from, String inputId) throws Exception {
    facts.add("Resuming from " + from.folder());
    facts.add(
        "Written "
            + Words.roughly(System.currentTimeMillis() - from.manifest().writtenAtMs())
            + " ago in state format "
            + Encoder.FORMAT
            + ", which this release reads; "
            + (from.evaluatedThrough() == null
                ? "no window was evaluated yet"
                : "the last window ends at " + from.evaluatedThrough()));
    try {
      from.progress().checkResumable(settings);
      facts.add(changedSettings(from.manifest()));
    } catch (SettingException e) {
      refusals.add(e);
    }
    String savedId = from.manifest().inputId();
    if (!from.sourceUid().equals(StreamJob.connector(settings).uid())) {
      refuse(
          "the snapshot has the positions of "
              + from.sourceUid()
              + ", which mean nothing to another kind of broker");
    } else if (!savedId.equals(inputId) && !waivers.otherCluster) {
      refuse(
          "the snapshot has the positions of cluster "
              + savedId
              + ", but the input is on "
              + inputId
              + "; check the address or, if the offsets are the same on both, restore with --other-cluster");
    } else {
      checkPositions(from.bookmarks());
    }
  }

  private String changedSettings(Manifest manifest) {
    Map<String, String> then = withoutDefaults(manifest.settings());
    Map<String, String> now = withoutDefaults(settings.withoutSecrets());
    Set<String> keys = new TreeSet<>(now.keySet());
    keys.addAll(then.keySet());
    List<String> changes =
        keys.stream()
            .filter(key -> !Objects.equals(now.get(key), then.get(key)))
            .map(
                key ->
                    key
                        + " from "
                        + then.getOrDefault(key, "the default")
                        + " to "
                        + now.getOrDefault(key, "the default"))
            .toList();
    return changes.isEmpty()
        ? "The settings are the snapshot's"
        : "The settings fit, with changes: " + String.join("; ", changes);
  }

  private static Map<String, String> withoutDefaults(Map<String, String> given) {
    Map<String, String> rest = new HashMap<>(given);
    Keys.all().forEach(setting -> rest.remove(setting.key(), setting.defaultText()));
    return rest;
  }

  private void checkPositions(List<Bookmark> saved) throws Exception {
    Set<String> unread = new TreeSet<>(input.partitions());
    List<Bookmark> bookmarks = new ArrayList<>(saved);
    for (Bookmark bookmark : saved) {
      if (!unread.remove(bookmark.partition())) {
        refuse(
            "the snapshot reads "
                + bookmark.partition()
                + ", which is not among the partitions of "
                + Keys.SOURCE_TOPICS.key()
                + " on the broker; topics can be added at a restore, but not dropped");
        return;
      }
    }
    if (saved.isEmpty()) {
      // The snapshot was taken before the job had found its partitions.
      findStart();
    }
    unread.forEach(partition -> bookmarks.add(new Bookmark(partition, floors.get(partition))));
    List<InputBroker.Backlog> backlog = input.backlog(bookmarks);
    boolean whole = true;
    for (InputBroker.Backlog partition : backlog) {
      InputBroker.Loss loss = partition.loss();
      whole &= loss == null;
      if (loss != null && loss.resumeAt() != null && waivers.skipDeleted) {
        facts.add(
            "Skipping what was deleted: "
                + partition.from().partition()
                + " moves from "
                + partition.from().next()
                + " to "
                + loss.resumeAt());
        floors.put(partition.from().partition(), loss.resumeAt());
      } else if (loss != null) {
        refuse(loss.description());
      }
    }
    facts.add(
        (whole
                ? "The broker holds all " + Words.count(saved.size(), "position") + "; "
                : "Of what is left, ")
            + InputBroker.Backlog.describe(backlog)
            + " will be read");
  }

  private void checkRepeats(Snapshot from, boolean chosen) throws IOException {
    Repeats repeats = Repeats.after(from, settings);
    String effect =
        repeats.any()
            ? "Committed output would repeat: " + repeats.describe()
            : "No committed window or decision repeats";
    facts.add(effect);
    Optional<String> newer = chosen ? newerThan(from) : Optional.empty();
    if ((repeats.any() || newer.isPresent()) && !waivers.rollBack) {
      refuse(
          newer
                  .map(path -> "there is a newer snapshot, " + path)
                  .orElse("the job has gone past this snapshot")
              + ". "
              + effect
              + ". To go back all the same, restore with --roll-back");
    }
  }

  private Optional<String> newerThan(Snapshot chosen) throws IOException {
    try {
      return store
          .newest()
          .filter(newest -> newest.writtenAt().isAfter(chosen.writtenAt()))
          .map(newest -> newest.folder().toString());
    } catch (Snapshot.Unusable e) {
      return Optional.empty(); // it is no alternative, and the topics tell what would repeat
    }
  }

  private void refuse(String why) {
    refusals.add(new Failure(why));
  }
}
