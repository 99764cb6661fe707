package io.riskdiag.job.source.stream;

import static java.util.Objects.requireNonNull;

import io.riskdiag.core.Slides;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.Failure;
import io.riskdiag.job.source.Reading;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SourceOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads through Flink's reader, and keeps each partition's position and clock. All of it runs on
 * the task's thread, so a watermark never passes a message that it was judged on.
 */
final class ClockedReader<M, S extends SourceSplit> implements SourceReader<Reading, S> {
  private static final long TICK_MS = 200;

  private final SourceReader<M, S> inner;
  private final SourceReaderContext context;
  private final Connector<M, S> connector;
  private final MessageReader<M> messages;
  private final ClockRules rules;
  private final Map<String, Position> floors;
  private final EndWatch ends;
  private final Map<String, Partition> bySplitId = new HashMap<>();
  private final SortedMap<Long, List<Bookmark>> byCheckpoint = new TreeMap<>();
  private final Router router = new Router();
  private @Nullable ReaderOutput<Reading> output;
  private CompletableFuture<Boolean> tick = nextTick();
  private long jobClockMs = Slides.NEVER;
  private long emittedMs = Slides.NEVER;

  ClockedReader(
      SourceReader<M, S> inner,
      SourceReaderContext context,
      Connector<M, S> connector,
      Settings settings,
      Map<String, Position> floors) {
    this.inner = inner;
    this.context = context;
    this.connector = connector;
    this.floors = floors;
    messages = new MessageReader<>(connector, settings);
    rules = ClockRules.from(settings);
    ends = new EndWatch(connector.broker());
  }

  @Override
  public void addSplits(List<S> splits) {
    List<S> opened = new ArrayList<>();
    for (S split : splits) {
      Partition partition = new Partition(connector.bookmark(split));
      partition.moveTo(floors.get(partition.name));
      bySplitId.put(split.splitId(), partition);
      opened.add(connector.opened(split, partition.next));
    }
    if (connector.seeksPastLoss()) {
      stopAtLoss();
    }
    inner.addSplits(opened);
  }

  @Override
  public InputStatus pollNext(ReaderOutput<Reading> output) throws Exception {
    if (tick.isDone()) {
      tick = nextTick();
      keepTime(output);
    }
    if (this.output == null) {
      this.output = output;
    }
    try {
      return inner.pollNext(router);
    } catch (RuntimeException e) {
      if (connector.meansLoss(e)) {
        stopAtLoss();
      }
      throw e;
    }
  }

  /** Reading on would blame merchants for what the broker deleted, and a restart cannot help. */
  private void stopAtLoss() {
    List<InputBroker.Backlog> backlog;
    try (InputBroker broker = connector.broker()) {
      broker.keep(bookmarks());
      backlog = broker.backlog(bookmarks());
    } catch (Exception e) {
      throw new Failure("cannot check the input's positions", e);
    }
    for (InputBroker.Backlog partition : backlog) {
      if (partition.loss() != null) {
        throw new SuppressRestartsException(new Failure(partition.loss().description()));
      }
    }
  }

  private List<Bookmark> bookmarks() {
    return bySplitId.values().stream().map(Partition::bookmark).toList();
  }

  private void keepTime(ReaderOutput<Reading> output) {
    long nowMs = System.currentTimeMillis();
    EndWatch.Sighting sighting = ends.latest();
    ClockReport report = ClockReport.NO_PARTITIONS;
    List<Bookmark> silent = new ArrayList<>();
    for (Map.Entry<String, Partition> entry : bySplitId.entrySet()) {
      Partition partition = entry.getValue();
      partition.clock.tick(nowMs, jobClockMs);
      partition.see(sighting);
      partition.pace(entry.getKey());
      report = report.and(partition.clock.report());
      if (partition.clock.isSilent(nowMs)) {
        silent.add(partition.bookmark());
      }
    }
    ends.watch(silent);
    context.sendSourceEventToCoordinator(report);
    long clockMs = report.readerClockMs(jobClockMs, rules);
    if (clockMs > emittedMs) {
      emittedMs = clockMs;
      output.emitWatermark(new Watermark(clockMs - 1));
    }
  }

  private static CompletableFuture<Boolean> nextTick() {
    return new CompletableFuture<Boolean>().completeOnTimeout(true, TICK_MS, TimeUnit.MILLISECONDS);
  }

  @Override
  public void handleSourceEvents(SourceEvent event) {
    if (event instanceof Timekeeper.JobClock clock) {
      jobClockMs = clock.timeMs();
    } else {
      inner.handleSourceEvents(event);
    }
  }

  @Override
  public CompletableFuture<Void> isAvailable() {
    return CompletableFuture.anyOf(inner.isAvailable(), tick).thenRun(() -> {});
  }

  @Override
  public List<S> snapshotState(long checkpointId) {
    byCheckpoint.put(checkpointId, bookmarks());
    return inner.snapshotState(checkpointId).stream()
        .map(split -> connector.saved(split, requireNonNull(bySplitId.get(split.splitId())).next))
        .toList();
  }

  @Override
  public void notifyCheckpointComplete(long checkpointId) throws Exception {
    ends.keep(byCheckpoint.getOrDefault(checkpointId, List.of()));
    byCheckpoint.headMap(checkpointId + 1).clear();
    inner.notifyCheckpointComplete(checkpointId);
  }

  @Override
  public void start() {
    inner.start();
  }

  @Override
  public void notifyNoMoreSplits() {
    inner.notifyNoMoreSplits();
  }

  @Override
  public void close() throws Exception {
    IOUtils.closeAll(ends, inner);
  }

  private final class Partition implements Intake<M>, Consumer<Reading> {
    final String name;
    final PartitionClock clock = new PartitionClock(rules, System.currentTimeMillis());
    @Nullable Position next;
    boolean paused;

    Partition(Bookmark bookmark) {
      name = bookmark.partition();
      next = bookmark.next();
    }

    Bookmark bookmark() {
      return new Bookmark(name, next);
    }

    /** Returns whether the position is a new one. It never goes back. */
    boolean moveTo(@Nullable Position position) {
      if (position == null || position.isReachedBy(next)) {
        return false;
      }
      next = position;
      return true;
    }

    @Override
    public void collect(M message) {
      if (moveTo(connector.after(message))) {
        messages.read(message, this);
      }
    }

    @Override
    public void accept(Reading reading) {
      if (reading.event() != null) {
        clock.accept(reading.event().timestampMs(), reading.receivedMs());
      }
      requireNonNull(output).collect(reading);
    }

    void see(EndWatch.Sighting sighting) {
      clock.reachableSince(sighting.reachableSinceMs());
      InputBroker.End end = sighting.ends().get(name);
      if (end == null) {
        return;
      }
      if (end.nothingBefore()) {
        // Were the position left before trailing markers, their deletion would look like loss.
        moveTo(end.at());
      }
      if (end.isReachedBy(next)) {
        clock.readToEndAt(sighting.askedAtMs());
      }
    }

    void pace(String splitId) {
      if (paused != clock.mustPause()) {
        paused = !paused;
        inner.pauseOrResumeSplits(
            paused ? List.of(splitId) : List.of(), paused ? List.of() : List.of(splitId));
      }
    }
  }

  private final class Router implements ReaderOutput<M> {
    @Override
    public SourceOutput<M> createOutputForSplit(String splitId) {
      return requireNonNull(bySplitId.get(splitId));
    }

    @Override
    public void releaseOutputForSplit(String splitId) {}

    @Override
    public void collect(M message) {
      throw new IllegalStateException("a message has no split");
    }

    @Override
    public void collect(M message, long timestampMs) {
      collect(message);
    }

    @Override
    public void emitWatermark(Watermark watermark) {}

    @Override
    public void markIdle() {}

    @Override
    public void markActive() {}
  }
}
