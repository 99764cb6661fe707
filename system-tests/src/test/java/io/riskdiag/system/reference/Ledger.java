package io.riskdiag.system.reference;

import static io.riskdiag.system.reference.Json.iso;
import static io.riskdiag.system.reference.Json.row;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.LongStream;

/** One ledger, as plain sets of offsets that are worked out again from all its events. */
final class Ledger {
  /** Consecutive offsets, both ends included. */
  record Run(long from, long to) {}

  /** What one slide did to one ledger. */
  record Change(long fresh, long duplicates, long rewind, long overrun, long jumps) {}

  /** Null under continuous numbering. */
  final String batchId;

  final NavigableSet<Long> received = new TreeSet<>();

  /** Each gap, with the slide end at which it fell due. */
  final NavigableMap<Long, Long> gaps = new TreeMap<>();

  long touchedAt;
  long waitingSince;
  long lag;
  private final Config config;
  private final List<Event> events = new ArrayList<>();

  Ledger(Config config, String batchId) {
    this.config = config;
    this.batchId = batchId;
  }

  Change apply(long t, List<Event> slide) {
    long overrunBefore = overrun();
    long jumpsBefore = jumps();
    long lagBefore = lag;
    long fresh = 0;
    List<Long> repeated = new ArrayList<>();
    for (Event event : slide) {
      if (event.is("TRANSACTION")) {
        if (received.add(event.whole("offset"))) {
          fresh++;
        } else {
          repeated.add(event.whole("offset"));
        }
      }
    }
    events.addAll(slide);
    touchedAt = t;
    Set<Long> now = findGaps();
    gaps.keySet().retainAll(now);
    now.forEach(offset -> gaps.putIfAbsent(offset, t));
    lag = findLag();
    if (fresh > 0 || (lagBefore == 0 && lag > 0)) {
      waitingSince = t;
    }
    return new Change(
        fresh,
        repeated.size(),
        longestRun(new TreeSet<>(repeated)),
        Math.max(0, overrun() - overrunBefore),
        Math.max(0, jumps() - jumpsBefore));
  }

  boolean activeAt(long t) {
    return touchedAt > t - config.window;
  }

  JsonNode report(String merchantId, long t) {
    long records = values("TRANSACTION", "offset").getCount();
    String status = !gaps.isEmpty() || lag > 0 ? "INCOMPLETE" : closed() ? "COMPLETE" : "UNCLOSED";
    ObjectNode report =
        row("merchantId", merchantId, "batchId", batchId, "reportedAt", iso(t), "status", status)
            .put("records", records)
            .put("duplicates", records - received.size())
            .put("missing", gaps.size())
            .put("overrun", overrun())
            .put("lag", lag);
    if (!received.isEmpty()) {
      report.put("lowestOffset", received.first()).put("highestOffset", received.last());
    }
    ArrayNode ranges = report.putArray("ranges");
    runs(gaps.navigableKeySet()).stream()
        .limit(100)
        .forEach(r -> ranges.add(row("from", r.from(), "to", r.to())));
    return report;
  }

  private Set<Long> findGaps() {
    Set<Long> found = new TreeSet<>();
    List<Run> ranges = new ArrayList<>();
    if (closed()) {
      ranges.add(closedRange());
    } else {
      holes().stream().filter(hole -> !isJump(hole)).forEach(ranges::add);
      events.stream()
          .filter(e -> e.is("BATCH_CLOSE"))
          .forEach(e -> ranges.add(new Run(e.whole("firstOffset"), e.whole("lastOffset"))));
    }
    for (Run range : ranges) {
      LongStream.rangeClosed(range.from(), range.to())
          .filter(o -> !received.contains(o))
          .forEach(found::add);
    }
    return found;
  }

  private long findLag() {
    LongSummaryStatistics heads = values("TRANSACTION", "expectedOffset");
    heads.combine(values("BATCH_PROGRESS", "lastOffset"));
    if (closed() || heads.getCount() == 0) {
      return 0;
    }
    long head = heads.getMax();
    if (received.isEmpty()) {
      return head - values("BATCH_PROGRESS", "firstOffset").getMin() + 1;
    }
    long highest =
        runs(received).stream()
            .filter(run -> run.from() - head <= config.number("offsets.max-jump"))
            .mapToLong(Run::to)
            .max()
            .orElse(head);
    return Math.max(0, head - highest);
  }

  private boolean closed() {
    return !config.continuous && events.stream().anyMatch(e -> e.is("BATCH_CLOSE"));
  }

  private Run closedRange() {
    return new Run(
        values("BATCH_CLOSE", "firstOffset").getMin(),
        values("BATCH_CLOSE", "lastOffset").getMax());
  }

  private long overrun() {
    if (!closed()) {
      return 0;
    }
    Run range = closedRange();
    return received.stream().filter(o -> o < range.from() || o > range.to()).count();
  }

  private long jumps() {
    return holes().stream().filter(this::isJump).count();
  }

  private boolean isJump(Run hole) {
    return hole.to() - hole.from() + 1 > config.number("offsets.max-jump");
  }

  private List<Run> holes() {
    List<Run> runs = runs(received);
    List<Run> holes = new ArrayList<>();
    for (int i = 1; i < runs.size(); i++) {
      holes.add(new Run(runs.get(i - 1).to() + 1, runs.get(i).from() - 1));
    }
    return holes;
  }

  private LongSummaryStatistics values(String type, String field) {
    return events.stream()
        .filter(e -> e.is(type) && e.has(field))
        .mapToLong(e -> e.whole(field))
        .summaryStatistics();
  }

  static List<Run> runs(SortedSet<Long> offsets) {
    List<Run> runs = new ArrayList<>();
    for (long offset : offsets) {
      int last = runs.size() - 1;
      if (last >= 0 && runs.get(last).to() == offset - 1) {
        runs.set(last, new Run(runs.get(last).from(), offset));
      } else {
        runs.add(new Run(offset, offset));
      }
    }
    return runs;
  }

  static long longestRun(SortedSet<Long> offsets) {
    return runs(offsets).stream().mapToLong(r -> r.to() - r.from() + 1).max().orElse(0);
  }
}
