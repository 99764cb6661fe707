package io.riskdiag.job.operators;

import io.riskdiag.core.codec.Encoder;
import io.riskdiag.core.slide.Numbering;
import io.riskdiag.core.slide.SlideSummary;
import io.riskdiag.job.state.Formats;
import io.riskdiag.model.Event;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.jspecify.annotations.Nullable;

/** Folds one merchant's events of one slide into a summary. Summaries merge in any order. */
public final class BatchOffsetAggregator implements AggregateFunction<Event, SlideSummary, byte[]> {
  private static final long serialVersionUID = 1L;

  private final Numbering numbering;
  private transient @Nullable Encoder encoder;

  public BatchOffsetAggregator(Numbering numbering) {
    this.numbering = numbering;
  }

  @Override
  public SlideSummary createAccumulator() {
    return new SlideSummary();
  }

  @Override
  public SlideSummary add(Event event, SlideSummary summary) {
    summary.add(event, numbering);
    return summary;
  }

  @Override
  public SlideSummary merge(SlideSummary left, SlideSummary right) {
    return left.merge(right);
  }

  /** The summary as it is shuffled and stored. */
  @Override
  public byte[] getResult(SlideSummary summary) {
    if (encoder == null) {
      encoder = new Encoder();
    }
    return Formats.SUMMARY.encode(summary, encoder);
  }
}
