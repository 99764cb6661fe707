package io.riskdiag.console.model;

import io.riskdiag.core.rules.RuleBook;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.model.Tier;
import io.riskdiag.model.json.RowBytes;
import io.riskdiag.model.row.BatchReport;
import io.riskdiag.model.row.DeadLetter;
import io.riskdiag.model.row.Decision;
import io.riskdiag.model.row.Diagnosis;
import io.riskdiag.model.row.FleetRow;
import io.riskdiag.model.row.Row;
import io.riskdiag.model.row.Severity;
import io.riskdiag.model.row.Standing;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * The operators' picture of the fleet, built from rows. Its memory grows with the number of
 * merchants and not with time: the more there are, the less of each one's past it keeps.
 * Thread-safe.
 */
public final class FleetModel {
  private static final int FLEET_ROWS = 20_000;
  private static final int CHART_POINTS = 720;
  private static final int EVIDENCE = 50_000;

  private record Moment(String merchantId, Instant windowEnd) {}

  private final Settings settings;
  private final @Nullable Duration allowance;
  private final Map<String, Dossier> merchants = new HashMap<>();
  private final NavigableMap<Instant, FleetRow> fleet = new TreeMap<>();
  private final DecisionLog decisions = new DecisionLog();
  private final Causes deadLetters = new Causes();
  private final RowBytes json = new RowBytes();

  /**
   * The critical findings of strikes and, since a standing can come after its diagnosis, of other
   * recent moments.
   */
  private final Map<Moment, String> strikes = newest(EVIDENCE);

  private final Map<Moment, String> critical = newest(EVIDENCE);
  private RuleBook rules;
  private boolean loading = true;

  /**
   * @param allowance see {@link Freshness#of}
   */
  public FleetModel(Settings settings, @Nullable Duration allowance) {
    this.settings = settings;
    this.allowance = allowance;
    rules = new RuleBook(settings);
  }

  public synchronized void loaded() {
    loading = false;
  }

  public synchronized void follow(RuleBook newRules) {
    rules = newRules;
  }

  /**
   * Diagnoses, reports and fleet rows may come in any order and again; the others in each
   * merchant's order.
   */
  public synchronized void add(Row row) {
    if (row instanceof Diagnosis diagnosis) {
      add(diagnosis);
    } else if (row instanceof BatchReport report) {
      dossier(report.merchantId()).reports.add(report, share(1_500_000, 10, 500));
    } else if (row instanceof Standing standing) {
      add(standing);
    } else if (row instanceof Decision decision) {
      append(dossier(decision.merchantId()).decisions, decision);
      decisions.add(decision);
    } else if (row instanceof FleetRow fleetRow) {
      fleet.put(fleetRow.windowEnd(), fleetRow);
      if (fleet.size() > FLEET_ROWS) {
        fleet.pollFirstEntry();
      }
    } else if (row instanceof DeadLetter letter) {
      deadLetters.add(letter);
    }
  }

  private void add(Diagnosis diagnosis) {
    Dossier dossier = dossier(diagnosis.merchantId());
    dossier.see(diagnosis, json);
    dossier.trend.add(
        diagnosis,
        share(5_000_000, 24, CHART_POINTS),
        allowance == null ? Duration.ofDays(100_000) : Duration.ofDays(1));
    if (diagnosis.status() == Severity.CRITICAL) {
      boolean known =
          dossier.standings.stream()
              .anyMatch(standing -> standing.updatedAt().equals(diagnosis.windowEnd()));
      (known ? strikes : critical)
          .put(new Moment(dossier.id, diagnosis.windowEnd()), Story.evidence(diagnosis));
    }
  }

  private void add(Standing standing) {
    append(dossier(standing.merchantId()).standings, standing);
    Moment moment = new Moment(standing.merchantId(), standing.updatedAt());
    String evidence = critical.remove(moment);
    if (evidence != null) {
      strikes.put(moment, evidence);
    }
  }

  /** A row that comes again, as after a rollback, moves to the end. */
  private <R extends Row> void append(List<R> rows, R row) {
    rows.remove(row);
    rows.add(row);
    rows.subList(0, Math.max(0, rows.size() - share(1_000_000, 6, 200))).clear();
  }

  /** One merchant's part of a budget for all. */
  private int share(int budget, int least, int most) {
    return Math.max(least, Math.min(most, budget / merchants.size()));
  }

  private Dossier dossier(String id) {
    return merchants.computeIfAbsent(id, Dossier::new);
  }

  public synchronized Views.Fleet fleet(Instant now) {
    Map<Tier, Long> tiers = new EnumMap<>(Tier.class);
    long silent = 0;
    long silentBeforeMs = silentBeforeMs();
    for (Dossier dossier : merchants.values()) {
      tiers.merge(dossier.tier(), 1L, Long::sum);
      silent += status(dossier, silentBeforeMs) == Views.Status.SILENT ? 1 : 0;
    }
    return new Views.Fleet(
        freshness(now), loading, latest(), silent, tiers, history(), incidents());
  }

  /** The worst row of each stretch, so that a short incident shows on a long chart. */
  private List<FleetRow> history() {
    List<FleetRow> rows = List.copyOf(fleet.values());
    int stretch = rows.size() / CHART_POINTS + 1;
    return IntStream.iterate(0, from -> from < rows.size(), from -> from + stretch)
        .mapToObj(
            from ->
                Collections.max(
                    rows.subList(from, Math.min(rows.size(), from + stretch)),
                    Comparator.comparing(FleetRow::incident).thenComparing(FleetRow::critical)))
        .toList();
  }

  /** Newest first. An incident lasts while the guard is up. */
  private List<Views.Incident> incidents() {
    Deque<Views.Incident> incidents = new ArrayDeque<>();
    for (FleetRow row : fleet.values()) {
      if (row.incident()) {
        Views.Incident open =
            incidents.isEmpty()
                    || !settings
                        .slides()
                        .inWindow(
                            incidents.getFirst().to().toEpochMilli(),
                            row.windowEnd().toEpochMilli())
                ? new Views.Incident(row.windowEnd(), row.windowEnd(), 0, 0)
                : incidents.removeFirst();
        incidents.addFirst(
            new Views.Incident(
                open.from(),
                row.windowEnd(),
                Math.max(open.mostAffected(), row.affected()),
                Math.max(open.mostStalled(), row.stalled())));
      }
    }
    return List.copyOf(incidents);
  }

  /**
   * The worst first.
   *
   * @param part of the id, in any letter case
   */
  public synchronized Views.Merchants merchants(
      String part, Views.@Nullable Status only, int limit) {
    long silentBeforeMs = silentBeforeMs();
    Comparator<Dossier> worse =
        Comparator.<Dossier, Views.Status>comparing(dossier -> status(dossier, silentBeforeMs))
            .thenComparingLong(dossier -> -dossier.criticalStreak)
            .thenComparingLong(dossier -> -dossier.overdue)
            .thenComparingLong(dossier -> -dossier.windowEndMs)
            .thenComparing(dossier -> dossier.id);
    NavigableSet<Dossier> worst = new TreeSet<>(worse);
    long total = 0;
    for (Dossier dossier : merchants.values()) {
      if ((only == null || status(dossier, silentBeforeMs) == only)
          && Strings.CI.contains(dossier.id, part)) {
        total++;
        if ((worst.size() < limit || worse.compare(dossier, worst.last()) < 0)
            && worst.add(dossier)
            && worst.size() > limit) {
          worst.pollLast();
        }
      }
    }
    return new Views.Merchants(
        total, worst.stream().map(dossier -> line(dossier, silentBeforeMs)).toList());
  }

  private static Views.Line line(Dossier dossier, long silentBeforeMs) {
    Diagnosis diagnosis = dossier.diagnosis();
    Standing standing = dossier.standing();
    return new Views.Line(
        dossier.id,
        status(dossier, silentBeforeMs),
        dossier.tier(),
        standing != null && standing.hold(),
        standing == null ? 0 : standing.strikes(),
        diagnosis == null ? null : diagnosis.windowEnd(),
        dossier.criticalStreak,
        diagnosis == null ? List.of() : diagnosis.findings());
  }

  public synchronized Optional<Views.Merchant> merchant(String id, Instant now) {
    return Optional.ofNullable(merchants.get(id))
        .map(
            dossier -> {
              Views.Status status = status(dossier, silentBeforeMs());
              Diagnosis diagnosis = dossier.diagnosis();
              Story story = new Story(dossier.standings, dossier.decisions);
              return new Views.Merchant(
                  freshness(now),
                  id,
                  status,
                  dossier.standing(),
                  story.reasons(
                      status == Views.Status.SILENT ? null : diagnosis,
                      latest(),
                      rules.at(id, dossier.windowEndMs).migration()),
                  diagnosis,
                  dossier.trend.points(),
                  dossier.reports.all(id),
                  story.timeline(at -> strikes.get(new Moment(id, at))));
            });
  }

  public synchronized Views.Decisions decisions(
      Instant from, Instant to, Decision.@Nullable Status status, int limit) {
    return decisions.view(from, to, status, limit);
  }

  public synchronized List<Causes.Cause> deadLetters() {
    return deadLetters.commonestFirst();
  }

  public synchronized Freshness freshness(Instant now) {
    return Freshness.of(latest(), now, allowance);
  }

  private @Nullable FleetRow latest() {
    return fleet.isEmpty() ? null : fleet.lastEntry().getValue();
  }

  private long silentBeforeMs() {
    return silentBeforeMs(
        latest(), allowance == null ? Duration.ZERO : settings.get(Keys.WINDOW_SLIDE));
  }

  /**
   * Each stage commits by itself, so on topics a merchant's row can be a slide behind the fleet's.
   */
  public static long silentBeforeMs(@Nullable FleetRow latest, Duration behind) {
    return latest == null ? 0 : latest.windowEnd().minus(behind).toEpochMilli();
  }

  private static Views.Status status(Dossier dossier, long silentBeforeMs) {
    if (dossier.windowEndMs < silentBeforeMs) {
      return Views.Status.SILENT;
    }
    return switch (dossier.status) {
      case CRITICAL -> Views.Status.CRITICAL;
      case WARNING -> Views.Status.WARNING;
      case HEALTHY -> Views.Status.HEALTHY;
    };
  }

  private static <K, V> Map<K, V> newest(int capacity) {
    return new LinkedHashMap<>() {
      @Override
      protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
        return this.size() > capacity;
      }
    };
  }
}
