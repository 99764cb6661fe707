package io.riskdiag.benchmarks;

import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What an output says, as a count and a sum of 64-bit hashes per kind of fact and slide end. It
 * does not depend on the order of rows, and its size does not depend on their number.
 */
final class Digest {
  enum Fact {
    /** Records, failures and highest latency of a merchant in a window. */
    MERCHANT_TOTALS,
    /** The same of one batch. */
    BATCH_TOTALS,
    /** The lowest and highest offset of a batch in a window. */
    BATCH_RANGE,
    /** The lowest and highest offset of a batch so far, when it has left the window. */
    BATCH_REPORT
  }

  private record Key(Fact fact, long timeMs) {}

  private record Sum(long count, long hash) {
    static final Sum NONE = new Sum(0, 0);

    Sum plus(Sum other) {
      return new Sum(count + other.count, hash + other.hash);
    }
  }

  private final Map<Key, Sum> sums = new HashMap<>();

  void add(Fact fact, long timeMs, String merchantId, String batchId, long... values) {
    if (merchantId.equals(Load.CLOSING_MERCHANT)) {
      return;
    }
    long hash = mix(mix(0, merchantId), batchId);
    for (long value : values) {
      hash = mix(hash, value);
    }
    sums.merge(new Key(fact, timeMs), new Sum(1, hash), Sum::plus);
  }

  /** How many facts of a kind belong to slide ends up to the time. */
  long countUntil(Fact fact, long timeMs) {
    return sums.entrySet().stream()
        .filter(entry -> entry.getKey().fact() == fact && entry.getKey().timeMs() <= timeMs)
        .mapToLong(entry -> entry.getValue().count())
        .sum();
  }

  /** Describes the earliest slide end at which the digests differ in one of the facts. */
  Optional<String> differenceFrom(Digest expected, Set<Fact> facts) {
    return Stream.concat(sums.keySet().stream(), expected.sums.keySet().stream())
        .filter(key -> facts.contains(key.fact()) && !at(key).equals(expected.at(key)))
        .min(Comparator.comparingLong(Key::timeMs).thenComparing(Key::fact))
        .map(key -> describe(key, at(key).count(), expected.at(key).count()));
  }

  private static String describe(Key key, long found, long expected) {
    String how = found == expected ? "wrong values" : found + " rows instead of " + expected;
    return key.fact() + " at " + Instant.ofEpochMilli(key.timeMs()) + ": " + how;
  }

  private Sum at(Key key) {
    return sums.getOrDefault(key, Sum.NONE);
  }

  private static long mix(long hash, String text) {
    long mixed = mix(hash, text.length());
    for (int i = 0; i < text.length(); i++) {
      mixed = mix(mixed, text.charAt(i));
    }
    return mixed;
  }

  private static long mix(long hash, long value) {
    long mixed = (hash + value + 1) * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ (mixed >>> 32)) * 0x9E3779B97F4A7C15L;
    return mixed ^ (mixed >>> 29);
  }
}
