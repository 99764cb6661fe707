package io.riskdiag.job.source.stream;

import io.riskdiag.core.Slides;
import io.riskdiag.job.Failure;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.flink.util.ExecutorUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks the broker, on a thread of its own, where silent partitions end, and tells it what to keep.
 */
final class EndWatch implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(EndWatch.class);
  private static final long EVERY_MS = 500;

  /** A longer gap between two answers means that this process, or the broker, was not running. */
  private static final long MAX_GAP_MS = 10_000;

  /**
   * @param askedAtMs the wall clock before the question
   * @param reachableSinceMs since when every question was answered
   */
  record Sighting(long askedAtMs, long reachableSinceMs, Map<String, InputBroker.End> ends) {}

  private final InputBroker broker;
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "end-watch"));
  private volatile List<Bookmark> silent = List.of();
  private volatile Sighting latest = new Sighting(Slides.NEVER, Slides.NEVER, Map.of());
  private final AtomicReference<List<Bookmark>> toKeep = new AtomicReference<>(List.of());
  private boolean failing;

  @SuppressWarnings("FutureReturnValueIgnored") // a look throws nothing
  EndWatch(InputBroker broker) {
    this.broker = broker;
    thread.scheduleWithFixedDelay(this::look, EVERY_MS, EVERY_MS, TimeUnit.MILLISECONDS);
  }

  void watch(List<Bookmark> partitions) {
    silent = partitions;
  }

  void keep(List<Bookmark> positions) {
    toKeep.set(positions);
  }

  Sighting latest() {
    return latest;
  }

  private void look() {
    List<Bookmark> asked = silent;
    long nowMs = System.currentTimeMillis();
    try {
      broker.keep(toKeep.getAndSet(List.of()));
      if (asked.isEmpty()) {
        return;
      }
      Map<String, InputBroker.End> ends = broker.ends(asked);
      boolean unbroken = !failing && nowMs - latest.askedAtMs <= MAX_GAP_MS;
      latest = new Sighting(nowMs, unbroken ? latest.reachableSinceMs : nowMs, ends);
      failing = false;
    } catch (Exception e) {
      if (!failing && !thread.isShutdown()) {
        LOG.warn(
            "The input's broker does not answer, so the clock stands still: {}",
            Failure.rootMessage(e));
      }
      failing = true;
    }
  }

  @Override
  public void close() {
    ExecutorUtils.gracefulShutdown(1, TimeUnit.SECONDS, thread);
    broker.close();
  }
}
