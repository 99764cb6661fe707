package io.riskdiag.console.model;

import static java.util.Objects.requireNonNull;

import io.riskdiag.model.Tier;
import io.riskdiag.model.row.Decision;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The latest record of each of the fleet's newest decisions, and every pending one. */
final class DecisionLog {
  private static final int KEPT = 100_000;

  private final Map<String, Decision> pending = new HashMap<>();
  private final Map<String, Decision> byId = new HashMap<>();
  private final NavigableSet<Decision> byTime =
      new TreeSet<>(Comparator.comparing(Decision::updatedAt).thenComparing(Decision::decisionId));
  private @Nullable Instant completeSince;

  /** A merchant's records must come in order. */
  void add(Decision decision) {
    pending.compute(
        decision.merchantId(),
        (id, old) -> decision.status() == Decision.Status.PENDING ? decision : null);
    Decision old = byId.put(decision.decisionId(), decision);
    if (old != null) {
      byTime.remove(old);
    }
    byTime.add(decision);
    if (byTime.size() > KEPT) {
      byId.remove(requireNonNull(byTime.pollFirst()).decisionId());
      completeSince = byTime.first().updatedAt();
    }
  }

  Views.Decisions view(Instant from, Instant to, Decision.@Nullable Status status, int limit) {
    Map<Tier, Map<Tier, Long>> matrix = new EnumMap<>(Tier.class);
    List<Decision> listed = new ArrayList<>();
    long total = 0;
    for (Decision decision : byTime.descendingSet()) {
      if (decision.updatedAt().isBefore(from)) {
        break;
      } else if (!decision.updatedAt().isBefore(to)) {
        continue;
      }
      if (decision.status() == Decision.Status.MIGRATED) {
        matrix
            .computeIfAbsent(decision.fromTier(), tier -> new EnumMap<>(Tier.class))
            .merge(decision.toTier(), 1L, Long::sum);
      }
      if ((status == null || decision.status() == status) && total++ < limit) {
        listed.add(decision);
      }
    }
    return new Views.Decisions(
        pending.size(),
        pending.values().stream().sorted(byTime.comparator()).limit(limit).toList(),
        total,
        listed,
        matrix,
        completeSince);
  }
}
