package io.riskdiag.cli.input;

import io.riskdiag.core.Words;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.core.slide.Numbering;
import io.riskdiag.model.Event;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a sample of transactions says against the settings or the producers. */
final class Suspicions {
  /** Fewer cases than this are taken for chance. */
  private static final int ENOUGH = 3;

  /** A batch that begins this close after the last one's end continues its numbering. */
  private static final int RUN_ON_WITHIN = 10;

  private static final long HOUR_MS = Duration.ofHours(1).toMillis();
  private static final long NEAR_MS = Duration.ofMinutes(5).toMillis();
  private static final int MAX_ZONE_HOURS = 14;

  private static final class Batch {
    final String name;
    final NavigableMap<Long, Long> timeByOffset = new TreeMap<>();
    long firstMs = Long.MAX_VALUE;
    int comebacks;

    Batch(String name) {
      this.name = name;
    }
  }

  private final Settings settings;
  private final Map<String, Map<String, Batch>> byMerchant = new TreeMap<>();
  private final Map<Long, Integer> bySkewHours = new HashMap<>();
  private int stamped;

  Suspicions(Settings settings) {
    this.settings = settings;
  }

  void add(Event.Transaction record) {
    Batch batch =
        byMerchant
            .computeIfAbsent(record.merchantId(), id -> new HashMap<>())
            .computeIfAbsent(record.batchId(), id -> new Batch(id + " of " + record.merchantId()));
    batch.firstMs = Math.min(batch.firstMs, record.timestampMs());
    Long before = batch.timeByOffset.putIfAbsent(record.offset(), record.timestampMs());
    // A replay keeps its timestamp, or comes soon.
    if (before != null
        && Math.abs(record.timestampMs() - before) > settings.millis(Keys.WINDOW_SIZE)) {
      batch.comebacks++;
    }
  }

  /**
   * @param aheadMs how far an event's timestamp is ahead of the broker's
   */
  void addSkew(long aheadMs) {
    long hours = Math.round((double) aheadMs / (double) HOUR_MS);
    stamped++;
    if (hours != 0
        && Math.abs(hours) <= MAX_ZONE_HOURS
        && Math.abs(aheadMs - hours * HOUR_MS) <= NEAR_MS) {
      bySkewHours.merge(hours, 1, Integer::sum);
    }
  }

  List<String> all() {
    return Stream.of(numbering(), comebacks(), sparseness(), skew())
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<String> numbering() {
    boolean continuous = settings.get(Keys.NUMBERING) == Numbering.CONTINUOUS;
    int changes = 0;
    List<String> odd = new ArrayList<>();
    for (Map<String, Batch> batches : byMerchant.values()) {
      List<Batch> inOrder =
          batches.values().stream()
              .sorted(Comparator.comparingLong(batch -> batch.firstMs))
              .toList();
      for (int i = 1; i < inOrder.size(); i++, changes++) {
        NavigableMap<Long, Long> before = inOrder.get(i - 1).timeByOffset;
        long first = inOrder.get(i).timeByOffset.firstKey();
        if (continuous
            ? first <= before.firstKey()
            : first > before.lastKey() && first - before.lastKey() <= RUN_ON_WITHIN) {
          odd.add(
              "batch "
                  + inOrder.get(i).name
                  + " begins at "
                  + first
                  + " after "
                  + before.lastKey());
        }
      }
    }
    if (odd.size() < Math.min(ENOUGH, Math.max(1, changes)) || 2 * odd.size() <= changes) {
      return Optional.empty();
    }
    String seen =
        " at "
            + odd.size()
            + " of "
            + Words.count(changes, "batch change")
            + " ("
            + odd.get(0)
            + ")";
    return Optional.of(
        continuous
            ? "Offsets restart"
                + seen
                + ", and would count as duplicates. Set offsets.numbering to per-batch."
            : "Offsets run on"
                + seen
                + ", so loss between batches would go unseen. Set offsets.numbering to continuous.");
  }

  private Optional<String> comebacks() {
    List<Batch> reused = batches().filter(batch -> batch.comebacks >= ENOUGH).toList();
    return reused.stream()
        .findFirst()
        .map(
            example ->
                "Batch ids come back: in "
                    + reused.size()
                    + " of them, such as "
                    + example.name
                    + ", offsets repeat with much later timestamps, and would count as duplicates. Build batchId from more fields, such as the date and the terminal, with input.fields.batchId.");
  }

  private Optional<String> sparseness() {
    long steps = batches().mapToLong(batch -> batch.timeByOffset.size() - 1L).sum();
    long single =
        batches()
            .mapToLong(
                batch ->
                    batch.timeByOffset.keySet().stream()
                        .filter(offset -> batch.timeByOffset.containsKey(offset + 1))
                        .count())
            .sum();
    return steps < 3L * ENOUGH || 2 * single >= steps
        ? Optional.empty()
        : Optional.of(
            "Offsets are no sequence: only "
                + single
                + " of "
                + steps
                + " follow the one before in their batch, and the numbers between would count as lost. The offset must count a batch's records one by one; a row id or a global id does not.");
  }

  private Optional<String> skew() {
    return bySkewHours.entrySet().stream()
        .filter(skew -> skew.getValue() >= ENOUGH && 5L * skew.getValue() >= 4L * stamped)
        .findAny()
        .map(
            skew ->
                "Timestamps are steadily "
                    + Words.count(Math.abs(skew.getKey()), "hour")
                    + (skew.getKey() > 0 ? " ahead of" : " behind")
                    + " the broker's, which looks like a wrong time zone. Check input.timezone, and the zone that the producer writes.");
  }

  private Stream<Batch> batches() {
    return byMerchant.values().stream().flatMap(batches -> batches.values().stream());
  }
}
