package io.riskdiag.job.source.stream;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.jspecify.annotations.Nullable;

/**
 * Flink's enumerator, which also answers each reader's report with the job's clock. An answer that
 * rests on old reports is only too low, or is overruled by the watermark of the reader that knows
 * better.
 */
final class Timekeeper<S extends SourceSplit, E> implements SplitEnumerator<S, E> {
  record JobClock(long timeMs) implements SourceEvent {}

  private final SplitEnumerator<S, E> inner;
  private final SplitEnumeratorContext<S> context;
  private final ClockRules rules;
  private final Map<Integer, ClockReport> reports = new HashMap<>();

  Timekeeper(SplitEnumerator<S, E> inner, SplitEnumeratorContext<S> context, ClockRules rules) {
    this.inner = inner;
    this.context = context;
    this.rules = rules;
  }

  @Override
  public void handleSourceEvent(int reader, SourceEvent event) {
    if (!(event instanceof ClockReport report)) {
      inner.handleSourceEvent(reader, event);
      return;
    }
    reports.put(reader, report);
    if (reports.size() == context.currentParallelism()) {
      ClockReport all =
          reports.values().stream().reduce(ClockReport.NO_PARTITIONS, ClockReport::and);
      context.sendEventToSourceReader(reader, new JobClock(all.jobClockMs(rules)));
    }
  }

  @Override
  public void addSplitsBack(List<S> splits, int reader) {
    reports.clear();
    inner.addSplitsBack(splits, reader);
  }

  @Override
  public void addReader(int reader) {
    inner.addReader(reader);
  }

  @Override
  public void start() {
    inner.start();
  }

  @Override
  public void handleSplitRequest(int reader, @Nullable String host) {
    inner.handleSplitRequest(reader, host);
  }

  @Override
  public E snapshotState(long checkpointId) throws Exception {
    return inner.snapshotState(checkpointId);
  }

  @Override
  public void close() throws IOException {
    inner.close();
  }
}
