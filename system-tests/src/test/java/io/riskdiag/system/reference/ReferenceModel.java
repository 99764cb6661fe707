package io.riskdiag.system.reference;

import static io.riskdiag.system.reference.Json.iso;
import static io.riskdiag.system.reference.Json.row;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * A slow, literal implementation of the documented rules, sharing no code with the product.
 *
 * <p>It takes a file of clean events with timestamps in epoch milliseconds. It has no late events,
 * dead letters, live rules or bounds on holes and ledgers. Every gap is held as one set entry, so
 * keep closed ranges and holes that are no jumps small.
 */
public final class ReferenceModel {
  private ReferenceModel() {}

  /** The rows of each output, by the name of its file without the extension. */
  public static Map<String, List<JsonNode>> run(
      List<JsonNode> events, Map<String, String> settings) {
    Config config = new Config(settings);
    Map<String, List<JsonNode>> out = new LinkedHashMap<>();
    for (String name :
        List.of("diagnoses", "batches", "fleet", "decisions", "standings", "sessions")) {
      out.put(name, new ArrayList<>());
    }
    if (events.isEmpty()) {
      return out;
    }
    List<Event> all = events.stream().map(Event::of).toList();
    Map<String, Merchant> merchants = new TreeMap<>();
    Map<String, Migration> migrations = new TreeMap<>();
    all.stream()
        .collect(groupingBy(e -> e.text("merchantId")))
        .forEach(
            (id, own) -> {
              merchants.put(id, new Merchant(id, config, own));
              migrations.put(id, new Migration(id, config));
            });
    long first = config.slideEnd(all.stream().mapToLong(Event::time).min().orElseThrow());
    long last =
        config.slideEnd(all.stream().mapToLong(Event::time).max().orElseThrow()) + config.slide;
    NavigableSet<Long> incidents = new TreeSet<>();
    for (long t = first; t <= last; t += config.slide) {
      Map<String, Diagnosis> diagnoses = new HashMap<>();
      for (var entry : merchants.entrySet()) {
        Merchant merchant = entry.getValue();
        merchant.advance(t);
        out.get("batches").addAll(merchant.reports(t, t == last));
        Diagnosis diagnosis = merchant.diagnose(t);
        if (diagnosis != null) {
          diagnoses.put(entry.getKey(), diagnosis);
          out.get("diagnoses").add(diagnosis.row());
        }
      }
      JsonNode fleet = diagnoses.isEmpty() ? null : fleet(t, diagnoses.values(), incidents, config);
      if (fleet != null) {
        out.get("fleet").add(fleet);
      }
      for (var entry : migrations.entrySet()) {
        String id = entry.getKey();
        entry.getValue().step(t, merchants.get(id).slide(t), diagnoses.get(id), fleet);
      }
    }
    for (Migration migration : migrations.values()) {
      out.get("decisions").addAll(migration.records);
      out.get("standings").addAll(migration.standings);
    }
    merchants.values().forEach(merchant -> out.get("sessions").addAll(merchant.sessions(last)));
    return out;
  }

  private static JsonNode fleet(
      long t, Collection<Diagnosis> all, NavigableSet<Long> incidents, Config config) {
    Predicate<Diagnosis> busy = d -> d.get("records") >= config.number("fleet.busy-records");
    Predicate<Diagnosis> losing =
        d ->
            d.get("overdue") >= 1
                && (double) d.get("overdue") / d.owed() >= config.number("rules.gap.ratio") / 2;
    Predicate<Diagnosis> faulty =
        d -> d.criticalCodes().stream().anyMatch(code -> !code.equals("RISK_SCORE"));
    long affected = count(all, faulty.or(busy.and(losing)));
    long judged = count(all, faulty.or(busy));
    long stalled = count(all, d -> d.criticalCodes().contains("STALL"));
    List<Diagnosis> background =
        all.stream().filter(d -> !d.criticalCodes().contains("GAP")).toList();
    long overdue = background.stream().mapToLong(d -> d.get("overdue")).sum();
    long owed = background.stream().mapToLong(Diagnosis::owed).sum();
    boolean incident =
        config.isRate(affected, judged, "fleet.min-affected", "fleet.ratio")
            || config.isRate(stalled, all.size(), "fleet.min-affected", "fleet.stalled-ratio");
    if (incident) {
      incidents.add(t);
    }
    return row("windowEnd", iso(t))
        .put("merchants", all.size())
        .put("healthy", count(all, d -> d.is("HEALTHY")))
        .put("warning", count(all, d -> d.is("WARNING")))
        .put("critical", count(all, d -> d.is("CRITICAL")))
        .put("affected", affected)
        .put("judged", judged)
        .put("stalled", stalled)
        .put("lossRate", owed == 0 ? 0 : (double) overdue / owed)
        .put("incident", incident)
        .put("guard", incidents.higher(t - config.window) != null);
  }

  private static long count(Collection<Diagnosis> all, Predicate<Diagnosis> test) {
    return all.stream().filter(test).count();
  }
}
