package io.riskdiag.system.reference;

import static io.riskdiag.system.reference.Json.iso;
import static io.riskdiag.system.reference.Json.row;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.riskdiag.system.reference.Ledger.Change;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** One merchant's ledgers, diagnoses and activity sessions. Maps of time are keyed by slide end. */
final class Merchant {
  private static final Comparator<Event> OLDEST_FIRST =
      Comparator.comparingLong(Event::time)
          .thenComparing(e -> e.text("batchId"))
          .thenComparingLong(e -> e.whole("offset"))
          .thenComparingDouble(e -> e.decimal("amount"));

  private final String id;
  private final Config config;
  private final NavigableMap<Long, List<Event>> slides = new TreeMap<>();
  private final NavigableMap<Long, List<Change>> changes = new TreeMap<>();
  private final Map<Long, Diagnosis> diagnoses = new HashMap<>();
  private final Map<String, Ledger> ledgers = new TreeMap<>();
  private final List<Event> transactions = new ArrayList<>();
  private final List<Event> newest = new ArrayList<>();
  private final List<Event> scores = new ArrayList<>();

  Merchant(String id, Config config, List<Event> events) {
    this.id = id;
    this.config = config;
    slides.putAll(events.stream().collect(groupingBy(e -> config.slideEnd(e.time()))));
  }

  List<Event> slide(long t) {
    return slides.getOrDefault(t, List.of());
  }

  /** Forgets what has expired at {@code t}, then applies the slide that ends there. */
  void advance(long t) {
    long retention = config.millis("offsets.retention");
    ledgers.values().removeIf(ledger -> t - ledger.touchedAt > retention);
    if (!newest.isEmpty()
        && t - config.slideEnd(newest.get(0).time()) > config.millis("state.retention")) {
      newest.clear();
    }
    List<Change> changed = new ArrayList<>();
    slide(t).stream()
        .filter(e -> e.has("batchId"))
        .collect(groupingBy(this::ledgerKey))
        .forEach(
            (key, events) -> {
              ledgers.putIfAbsent(key, new Ledger(config, config.continuous ? null : key));
              changed.add(ledgers.get(key).apply(t, events));
            });
    changes.put(t, changed);
    for (Event event :
        slide(t).stream().filter(e -> e.is("TRANSACTION")).sorted(OLDEST_FIRST).toList()) {
      transactions.add(event);
      newest.add(0, event);
    }
    slide(t).stream().filter(e -> e.is("RISK_SCORE")).forEach(scores::add);
  }

  List<JsonNode> reports(long t, boolean endOfInput) {
    return ledgers.values().stream()
        .filter(l -> l.activeAt(t) ? endOfInput : l.activeAt(t - config.slide))
        .map(l -> l.report(id, t))
        .toList();
  }

  /** Null when the window holds nothing to diagnose. */
  Diagnosis diagnose(long t) {
    long start = t - config.window;
    List<Event> window =
        slides.subMap(start, false, t, true).values().stream().flatMap(List::stream).toList();
    if (window.stream().allMatch(e -> e.type().startsWith("MIGRATION_"))) {
      return null;
    }
    List<Event> records = window.stream().filter(e -> e.is("TRANSACTION")).toList();
    long duplicates = changes(start, t, Change::duplicates).sum();
    long received = records.size() - duplicates;
    long failed = records.stream().filter(Event::failed).count();
    long inFlight = gapsDue(t - config.slide, t);
    long missing = gapsDue(start, t - config.slide);
    long overdue = gapsDue(start - config.grace, t - config.grace);
    long lag = active(t).mapToLong(l -> l.lag).sum();
    long gaps = gapsDue(start - config.grace, t - config.slide);
    long rewind = changes(start, t, Change::rewind).max().orElse(0);
    long overrun = changes(start, t, Change::overrun).sum();
    long jumps = changes(start, t, Change::jumps).sum();
    long after = config.millis("rules.stall.after");
    long stall = active(t).filter(l -> t - l.waitingSince >= after).mapToLong(l -> l.lag).sum();
    boolean starved = changes(t - after, t, Change::fresh).sum() == 0;
    long failureRun = failureRun(records);
    long timed = records.stream().filter(e -> e.has("latencyMs")).count();
    double slowMs = config.number("rules.latency.slow-ms");
    long slow = records.stream().filter(e -> e.decimal("latencyMs") > slowMs).count();
    Double score =
        scores.stream()
            .max(Comparator.comparingLong(Event::time).thenComparingDouble(e -> e.decimal("score")))
            .map(e -> e.decimal("score"))
            .orElse(null);

    ArrayNode found = Json.MAPPER.createArrayNode();
    add(found, "GAP", gaps, gaps >= 1, isRate("gap", overdue, received + overdue));
    if (!found.isEmpty()) {
      ((ObjectNode) found.get(0))
          .putArray("ranges")
          .addAll(gapRanges(start - config.grace, t - config.slide));
    }
    add(
        found,
        "DUPLICATE",
        duplicates,
        duplicates >= 1,
        isRate("duplicate", duplicates, records.size()));
    add(found, "REWIND", rewind, reaches("rewind.min-run", rewind), false);
    add(found, "OVERRUN", overrun, overrun >= 1, isRate("overrun", overrun, records.size()));
    add(found, "JUMP", jumps, jumps >= 1, false);
    add(found, "LAG", lag, fallingBehind(t, lag), false);
    add(found, "STALL", stall, stall >= 1, reaches("stall.critical", stall) && starved);
    add(found, "FAILURE_RATE", failed, false, isRate("failure-rate", failed, records.size()));
    add(found, "FAILURE_RUN", failureRun, reaches("failure-run.min-run", failureRun), false);
    add(found, "LATENCY", slow, false, isRate("latency", slow, timed));
    if (score != null) {
      boolean warning = score >= config.number("rules.risk-score.warning");
      add(found, "RISK_SCORE", score, warning, score >= config.number("rules.risk-score.critical"));
    }

    boolean critical = found.findValuesAsText("severity").contains("CRITICAL");
    ObjectNode row =
        row("merchantId", id, "windowStart", iso(start), "windowEnd", iso(t))
            .put("status", critical ? "CRITICAL" : found.isEmpty() ? "HEALTHY" : "WARNING")
            .put("criticalStreak", critical ? earlier(t - config.slide, "criticalStreak") + 1 : 0)
            .put("records", records.size())
            .put("duplicates", duplicates)
            .put("failed", failed)
            .put("late", 0)
            .put("expected", received + missing + inFlight)
            .put("received", received)
            .put("missing", missing)
            .put("inFlight", inFlight)
            .put("overdue", overdue)
            .put("lag", lag);
    if (!newest.isEmpty()) {
      row.put("batchId", newest.get(0).text("batchId"));
      Ledger ledger = ledgers.get(ledgerKey(newest.get(0)));
      if (ledger != null && !ledger.received.isEmpty()) {
        long watermark = ledger.received.last();
        row.put("offsetWatermark", watermark);
        row.put("committedOffset", ledger.gaps.isEmpty() ? watermark : ledger.gaps.firstKey() - 1);
      }
    }
    row.setAll(row("findings", found, "latency", Features.latency(records), "riskScore", score));
    row.setAll(row("features", Features.of(newest, transactions, t - config.slide)));
    diagnoses.put(t, new Diagnosis(row));
    return diagnoses.get(t);
  }

  /** Every activity session, once the last slide, which ends at {@code end}, has been applied. */
  List<JsonNode> sessions(long end) {
    long gap = config.millis("session.gap");
    List<JsonNode> rows = new ArrayList<>();
    int from = 0;
    for (int to = 1; to <= transactions.size(); to++) {
      long last = transactions.get(to - 1).time();
      if (to == transactions.size() || transactions.get(to).time() - last >= gap) {
        List<Event> session = transactions.subList(from, to);
        long first = session.get(0).time();
        // The gap is at least one slide, so no slide holds transactions of two activity sessions.
        long duplicates = changes(first, config.slideEnd(last), Change::duplicates).sum();
        rows.add(
            row("merchantId", id, "firstEventAt", iso(first), "lastEventAt", iso(last))
                .put("records", session.size())
                .put("duplicates", duplicates)
                .put("failed", session.stream().filter(Event::failed).count())
                .put("closed", end - last >= gap));
        from = to;
      }
    }
    return rows;
  }

  private boolean fallingBehind(long t, long lag) {
    long rises = 0;
    for (long end = t; end > t - config.window; end -= config.slide) {
      if ((end == t ? lag : earlier(end, "lag")) > earlier(end - config.slide, "lag")) {
        rises++;
      }
    }
    return 2 * rises >= config.window / config.slide
        && lag > changes(t - config.slide, t, Change::fresh).sum()
        && reaches("lag.min-growth", lag - earlier(t - config.window, "lag"));
  }

  private long failureRun(List<Event> records) {
    Map<String, TreeSet<Long>> failed =
        records.stream()
            .filter(Event::failed)
            .collect(
                groupingBy(
                    this::ledgerKey, mapping(e -> e.whole("offset"), toCollection(TreeSet::new))));
    return failed.values().stream().mapToLong(Ledger::longestRun).max().orElse(0);
  }

  /** A field of the diagnosis at an earlier slide end, or 0 where there was none. */
  private long earlier(long t, String field) {
    return diagnoses.containsKey(t) ? diagnoses.get(t).get(field) : 0;
  }

  private LongStream changes(long after, long upTo, ToLongFunction<Change> value) {
    return changes.subMap(after, false, upTo, true).values().stream()
        .flatMap(List::stream)
        .mapToLong(value);
  }

  private long gapsDue(long after, long upTo) {
    return ledgers.values().stream().mapToLong(l -> gapsDue(l, after, upTo).size()).sum();
  }

  private static SortedSet<Long> gapsDue(Ledger ledger, long after, long upTo) {
    SortedSet<Long> offsets = new TreeSet<>();
    ledger.gaps.forEach(
        (offset, due) -> {
          if (due > after && due <= upTo) {
            offsets.add(offset);
          }
        });
    return offsets;
  }

  private List<ObjectNode> gapRanges(long after, long upTo) {
    List<ObjectNode> ranges = new ArrayList<>();
    for (Ledger ledger : ledgers.values()) {
      for (Ledger.Run run : Ledger.runs(gapsDue(ledger, after, upTo))) {
        ranges.add(row("batchId", ledger.batchId, "from", run.from(), "to", run.to()));
      }
    }
    return ranges.stream().limit(10).toList();
  }

  private Stream<Ledger> active(long t) {
    return ledgers.values().stream().filter(l -> l.activeAt(t));
  }

  private String ledgerKey(Event event) {
    return config.continuous ? "" : event.text("batchId");
  }

  private boolean reaches(String rule, long value) {
    return value >= config.number("rules." + rule);
  }

  private boolean isRate(String rule, long count, long total) {
    return config.isRate(count, total, "rules." + rule + ".min-count", "rules." + rule + ".ratio");
  }

  private static void add(
      ArrayNode found, String code, Number value, boolean warning, boolean critical) {
    if (warning || critical) {
      found.add(row("code", code, "severity", critical ? "CRITICAL" : "WARNING", "value", value));
    }
  }
}
