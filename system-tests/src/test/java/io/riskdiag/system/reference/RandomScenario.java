package io.riskdiag.system.reference;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Clean events, in no order, and valid settings with thresholds small enough for rules to meet. */
public record RandomScenario(List<JsonNode> events, Map<String, String> settings) {
  private static final long START = Instant.parse("2026-03-01T08:00:00Z").toEpochMilli();
  private static final int ROUNDS = 4;

  /** As a stream without late events would deliver them. */
  public List<JsonNode> inOrder() {
    return events.stream()
        .sorted(Comparator.comparingLong(event -> event.get("timestamp").asLong()))
        .toList();
  }

  /** The same seed gives the same scenario. */
  public static RandomScenario of(long seed) {
    // Random's first draws are alike for neighbouring seeds, so spread them out.
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    Map<String, String> settings = settings(random);
    long length = random.nextInt(70, 120) * 60_000L;
    RandomTraffic traffic = new RandomTraffic(random, new Config(settings), START, START + length);
    for (int i = random.nextInt(12, 16); i > 0; i--) {
      traffic.merchant("M" + i);
    }
    // An answer moves the decisions that follow it, so each stretch is answered from a fresh run.
    boolean confirms = settings.get("migration.confirmation").equals("required");
    for (int round = 0; round < (confirms ? ROUNDS : 1); round++) {
      long from = START + length * round / ROUNDS;
      long to = START + length * (round + 1) / ROUNDS;
      var known = traffic.events.stream().filter(e -> e.get("timestamp").asLong() < to).toList();
      for (JsonNode record : ReferenceModel.run(known, settings).get("decisions")) {
        long decidedAt = Instant.parse(record.get("decidedAt").asText()).toEpochMilli();
        if (decidedAt >= from
            && decidedAt < to
            && !record.get("status").asText().equals("FAILED")) {
          traffic.answer(
              record.get("merchantId").asText(), record.get("decisionId").asText(), decidedAt);
        }
      }
    }
    List<JsonNode> events = new ArrayList<>(traffic.events);
    Collections.shuffle(events, random);
    return new RandomScenario(List.copyOf(events), Collections.unmodifiableMap(settings));
  }

  private static Map<String, String> settings(Random random) {
    int slide = List.of(15, 20, 30, 30, 60).get(random.nextInt(5));
    int window = slide * random.nextInt(1, 8);
    int grace = slide * random.nextInt(1, 4);
    Map<String, String> settings = new TreeMap<>();
    settings.put("window.slide", slide + "s");
    settings.put("window.size", window + "s");
    settings.put("offsets.grace", grace + "s");
    settings.put("offsets.retention", (window + grace + 10 * random.nextInt(20)) + "s");
    settings.put("state.retention", (window + grace + 10 * random.nextInt(40)) + "s");
    settings.put("session.gap", (slide + 10 * random.nextInt(20)) + "s");
    """
    offsets.numbering per-batch per-batch continuous
    offsets.max-jump 3 8 20
    rules.gap.min-count 1 2 3 4
    rules.gap.ratio 0.05 0.2 0.25 0.4
    rules.duplicate.min-count 2 4
    rules.duplicate.ratio 0.2 0.5
    rules.rewind.min-run 2 3 4
    rules.overrun.min-count 1 2 3
    rules.overrun.ratio 0.01 0.25
    rules.lag.min-growth 1 3 8
    rules.stall.after 45s 1min 2min
    rules.stall.critical 2 5 10
    rules.failure-rate.min-count 2 4
    rules.failure-rate.ratio 0.3 0.5
    rules.failure-run.min-run 2 3 4
    rules.latency.slow-ms 100 1000 5000
    rules.latency.min-count 2 4
    rules.latency.ratio 0.3 0.5
    rules.risk-score.warning 50 60
    rules.risk-score.critical 80 90
    fleet.busy-records 2 4 8
    fleet.min-affected 2 4 6
    fleet.ratio 0.5 0.7 0.9
    fleet.stalled-ratio 0.01 0.25 0.5
    migration.confirmation required required none
    migration.confirm-timeout 1min 100s 3min
    migration.history 3 5 20
    migration.strikes 1 2 3
    migration.strike-interval 30s 1min 100s 3min
    migration.recovery 2min 200s 5min
    migration.flapping.count 1 2 3
    migration.flapping.period 10min 30min 24h
    """
        .lines()
        .map(line -> line.split(" ", -1))
        .forEach(choices -> settings.put(choices[0], choices[random.nextInt(1, choices.length)]));
    return settings;
  }
}
