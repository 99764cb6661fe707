package io.riskdiag.benchmarks;

import io.riskdiag.benchmarks.Digest.Fact;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * Works out from the generated events, in the plainest way, the facts that contenders share.
 * Contenders that match it agree with each other, also when their inputs differ in length.
 */
final class Reference {
  private record Batch(String merchantId, String batchId) {}

  private record Totals(long records, long failed, long maxLatencyMs, long min, long max) {
    static Totals of(Transaction event) {
      return new Totals(
          1, event.failed() ? 1 : 0, event.latencyMs(), event.offset(), event.offset());
    }

    Totals plus(Totals other) {
      return new Totals(
          records + other.records,
          failed + other.failed,
          Math.max(maxLatencyMs, other.maxLatencyMs),
          Math.min(min, other.min),
          Math.max(max, other.max));
    }
  }

  private final Digest digest = new Digest();
  private final NavigableMap<Long, Map<Batch, Totals>> slides = new TreeMap<>();
  private final Map<Batch, Totals> lives = new HashMap<>();
  private Set<Batch> active = Set.of();
  private long nextWindowEndMs;
  private long events;

  Reference(Load load) {
    nextWindowEndMs = Load.slideEnd(load.startMs());
    new Generator(load).deliverAll(this::add);
    evaluateUntil(Load.slideEnd(load.endMs() - 1) + Load.WINDOW_MS);
    lives.clear();
  }

  Digest digest() {
    return digest;
  }

  /** The events delivered, without the closing ones. */
  long events() {
    return events;
  }

  private void add(Transaction event) {
    events++;
    evaluateUntil(event.timestampMs() - Generator.MAX_DELAY_MS);
    slides
        .computeIfAbsent(Load.slideEnd(event.timestampMs()), end -> new HashMap<>())
        .merge(new Batch(event.merchantId(), event.batchId()), Totals.of(event), Totals::plus);
  }

  private void evaluateUntil(long timeMs) {
    for (; nextWindowEndMs <= timeMs; nextWindowEndMs += Load.SLIDE_MS) {
      evaluate(nextWindowEndMs);
    }
  }

  private void evaluate(long endMs) {
    slides.headMap(endMs - Load.WINDOW_MS, true).clear();
    addAll(slides.getOrDefault(endMs, Map.of()), lives);
    var window = new HashMap<Batch, Totals>();
    slides.headMap(endMs, true).values().forEach(slide -> addAll(slide, window));

    var merchants = new HashMap<String, Totals>();
    window.forEach(
        (batch, totals) -> {
          merchants.merge(batch.merchantId(), totals, Totals::plus);
          addTotals(Fact.BATCH_TOTALS, endMs, batch, totals);
          addRange(Fact.BATCH_RANGE, endMs, batch, totals);
        });
    merchants.forEach(
        (id, totals) -> addTotals(Fact.MERCHANT_TOTALS, endMs, new Batch(id, ""), totals));
    for (Batch batch : active) {
      Totals life = window.containsKey(batch) ? null : lives.get(batch);
      if (life != null) {
        addRange(Fact.BATCH_REPORT, endMs, batch, life);
      }
    }
    active = window.keySet();
  }

  private static void addAll(Map<Batch, Totals> from, Map<Batch, Totals> to) {
    from.forEach((batch, totals) -> to.merge(batch, totals, Totals::plus));
  }

  private void addTotals(Fact fact, long endMs, Batch batch, Totals of) {
    digest.add(
        fact,
        endMs,
        batch.merchantId(),
        batch.batchId(),
        of.records(),
        of.failed(),
        of.maxLatencyMs());
  }

  private void addRange(Fact fact, long endMs, Batch batch, Totals of) {
    digest.add(fact, endMs, batch.merchantId(), batch.batchId(), of.min(), of.max());
  }
}
