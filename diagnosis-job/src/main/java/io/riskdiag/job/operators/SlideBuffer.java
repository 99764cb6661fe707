package io.riskdiag.job.operators;

import io.riskdiag.core.Slides;
import io.riskdiag.core.slide.SlideSummary;
import io.riskdiag.job.state.Packed;
import io.riskdiag.job.state.Parcel;
import io.riskdiag.model.Event;
import io.riskdiag.model.Instruction;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The summaries that a subtask is building, by slide and merchant, and a guess of their heap. */
final class SlideBuffer {
  private static final int SUMMARY_BYTES = 1000;
  private static final int LEDGER_BYTES = 300;
  private static final int EVENT_BYTES = 32;
  private static final int INSTRUCTION_BYTES = 20_000;

  private static final class Slide {
    final long end;
    final Map<String, SlideSummary> byMerchant = new HashMap<>();
    long bytes;

    Slide(long end) {
      this.end = end;
    }
  }

  private final NavigableMap<Long, Slide> open = new TreeMap<>();
  private final BatchOffsetAggregator aggregator;
  private final Slides slides;
  private final Consumer<Parcel> out;
  private @Nullable Slide current;
  private long bytes;

  SlideBuffer(BatchOffsetAggregator aggregator, Slides slides, Consumer<Parcel> out) {
    this.aggregator = aggregator;
    this.slides = slides;
    this.out = out;
  }

  long bytes() {
    return bytes;
  }

  void add(Event event) {
    long timeMs = event.timestampMs();
    if (current == null || timeMs >= current.end || timeMs < current.end - slides.slideMs()) {
      current = open.computeIfAbsent(slides.endOf(timeMs), Slide::new);
    }
    Slide slide = current;
    int added = event instanceof Instruction ? INSTRUCTION_BYTES : EVENT_BYTES;
    SlideSummary summary = slide.byMerchant.get(event.merchantId());
    if (summary == null) {
      summary = aggregator.createAccumulator();
      slide.byMerchant.put(event.merchantId(), summary);
      added += SUMMARY_BYTES;
    }
    int ledgers = summary.ledgerCount();
    aggregator.add(event, summary);
    added += (summary.ledgerCount() - ledgers) * LEDGER_BYTES;
    slide.bytes += added;
    bytes += added;
  }

  void flushThrough(long slideEnd) {
    while (!open.isEmpty() && open.firstKey() <= slideEnd) {
      flushOldest();
    }
  }

  /** Oldest first, since those are the least likely to get another event. */
  void shrinkTo(long maxBytes) {
    while (bytes > maxBytes) {
      flushOldest();
    }
  }

  private void flushOldest() {
    Slide slide = open.pollFirstEntry().getValue();
    current = null;
    bytes -= slide.bytes;
    slide.byMerchant.forEach(
        (merchantId, summary) ->
            out.accept(
                new Parcel(merchantId, new Packed(slide.end, aggregator.getResult(summary)))));
  }
}
