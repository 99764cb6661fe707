package io.riskdiag.system.reference;

import static io.riskdiag.system.reference.Json.row;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;

/** The parts of a diagnosis that describe transactions: latency and features. */
final class Features {
  private static final long BUCKET = 300_000;

  private Features() {}

  /** Null when no record has a latency. */
  static ObjectNode latency(List<Event> records) {
    double[] sorted =
        records.stream()
            .filter(e -> e.has("latencyMs"))
            .mapToDouble(e -> e.decimal("latencyMs"))
            .sorted()
            .toArray();
    if (sorted.length == 0) {
      return null;
    }
    double max = sorted[sorted.length - 1];
    ObjectNode latency = row().put("count", sorted.length).put("meanMs", mean(sorted));
    for (int percent : new int[] {50, 95, 99}) {
      double ranked = sorted[(percent * sorted.length + 99) / 100 - 1];
      double bound =
          DoubleStream.of(5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000, 20000, 60000)
              .filter(b -> ranked <= b)
              .findFirst()
              .orElse(Double.POSITIVE_INFINITY);
      latency.put("p" + percent + "Ms", Math.min(bound, max));
    }
    return latency.put("maxMs", max);
  }

  /** From the remembered transactions, newest first, and all transactions so far; null if empty. */
  static ObjectNode of(List<Event> newest, List<Event> all, long slideStart) {
    ObjectNode features = row();
    if (newest.size() >= 2) {
      features.put("lastIntervalMs", newest.get(0).time() - newest.get(1).time());
    }
    double[] amounts =
        newest.stream()
            .filter(e -> e.has("amount"))
            .limit(5)
            .mapToDouble(e -> e.decimal("amount"))
            .toArray();
    if (amounts.length > 0) {
      double mean = mean(amounts);
      double variance = mean(Arrays.stream(amounts).map(a -> (a - mean) * (a - mean)).toArray());
      features.set(
          "recentAmounts", row("count", amounts.length, "mean", mean, "variance", variance));
    }
    Map<String, Long> counts = new TreeMap<>();
    for (Event event : all) {
      long age = slideStart / BUCKET - event.time() / BUCKET;
      if (age >= 0 && age <= 11 && event.has("channel")) {
        counts.merge(event.text("channel"), 1L, Long::sum);
      }
    }
    List<String> kept = counts.keySet().stream().filter(n -> !n.equals("other")).limit(32).toList();
    counts.forEach(
        (name, count) -> {
          ObjectNode channels = features.withObjectProperty("channels");
          String key = kept.contains(name) ? name : "other";
          channels.put(key, channels.path(key).asLong() + count);
        });
    return features.isEmpty() ? null : features;
  }

  private static double mean(double[] values) {
    return Arrays.stream(values).sum() / values.length;
  }
}
