package io.riskdiag.job.operators;

import io.riskdiag.core.Slides;
import io.riskdiag.core.slide.SlideSummary;
import io.riskdiag.job.state.Packed;
import io.riskdiag.job.state.Parcel;
import io.riskdiag.model.Event;
import io.riskdiag.model.Instruction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The summaries that a subtask holds, within a bound on their heap. A slide's summaries are
 * <em>open</em> while events come for it. They are then encoded, and wait with their merchant's
 * others, so that a replay or a file sends many slides in one parcel.
 */
final class SlideBuffer {
  private static final int SUMMARY_BYTES = 1000;
  private static final int LEDGER_BYTES = 300;
  private static final int EVENT_BYTES = 32;
  private static final int INSTRUCTION_BYTES = 20_000;
  private static final int PARCEL_BYTES = 200;
  private static final int PACKED_BYTES = 50;

  /** A slide that none of this many events was for is unlikely to get more. */
  private static final int STALE_AFTER_EVENTS = 150_000;

  private static final class Slide {
    final long end;
    final Map<String, SlideSummary> byMerchant = new HashMap<>();
    long bytes;
    long lastEvent;

    Slide(long end) {
      this.end = end;
    }
  }

  /** The least recently used first. */
  private final Map<Long, Slide> open = new LinkedHashMap<>(16, 0.75f, true);

  private final Map<String, Parcel> waiting = new HashMap<>();
  private final BatchOffsetAggregator aggregator;
  private final Slides slides;
  private final long maxBytes;
  private final Consumer<Parcel> out;
  private @Nullable Slide current;
  private long events;
  private long openBytes;
  private long waitingBytes;

  /**
   * @param maxBytes bounds the open summaries, and likewise the waiting ones
   */
  SlideBuffer(
      BatchOffsetAggregator aggregator, Slides slides, long maxBytes, Consumer<Parcel> out) {
    this.aggregator = aggregator;
    this.slides = slides;
    this.maxBytes = maxBytes;
    this.out = out;
  }

  void add(Event event) {
    Slide slide = slideOf(event.timestampMs());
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
    slide.lastEvent = ++events;
    openBytes += added;
    if (openBytes > maxBytes || events % 4096 == 0) {
      closeStale();
    }
  }

  private Slide slideOf(long timeMs) {
    if (current == null || timeMs >= current.end || timeMs < current.end - slides.slideMs()) {
      current = open.computeIfAbsent(slides.endOf(timeMs), Slide::new);
    }
    return current;
  }

  /** Sends on every summary up to a slide end, and any that were waiting. */
  void flushThrough(long slideEnd) {
    open.values().stream().filter(slide -> slide.end <= slideEnd).toList().forEach(this::close);
    send();
  }

  private void closeStale() {
    while (!open.isEmpty()) {
      Slide eldest = open.values().iterator().next();
      if (openBytes <= maxBytes && events - eldest.lastEvent < STALE_AFTER_EVENTS) {
        return;
      }
      close(eldest);
    }
  }

  private void close(Slide slide) {
    open.remove(slide.end);
    current = null;
    openBytes -= slide.bytes;
    slide.byMerchant.forEach(
        (merchantId, summary) -> {
          Packed packed = new Packed(slide.end, aggregator.getResult(summary));
          List<Packed> items =
              waiting.computeIfAbsent(merchantId, id -> new Parcel(id, new ArrayList<>(2))).items();
          waitingBytes += packed.bytes().length + (items.isEmpty() ? PARCEL_BYTES : PACKED_BYTES);
          items.add(packed);
        });
    if (waitingBytes > maxBytes) {
      send();
    }
  }

  private void send() {
    waiting.values().forEach(out);
    waiting.clear();
    waitingBytes = 0;
  }
}
