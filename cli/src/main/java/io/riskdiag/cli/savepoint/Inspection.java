package io.riskdiag.cli.savepoint;

import io.riskdiag.core.codec.Encoder;
import io.riskdiag.job.config.JobConfig;
import io.riskdiag.job.snapshot.Snapshot;
import io.riskdiag.model.Tier;
import io.riskdiag.model.row.BatchReport;
import io.riskdiag.model.row.Decision;
import io.riskdiag.model.row.Standing;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** What {@code savepoint inspect} tells of a snapshot. Its JSON form is public. */
record Inspection(
    String path,
    int stateFormat,
    Instant writtenAt,
    @Nullable Instant evaluatedThrough,
    boolean drained,
    Map<String, String> positions,
    Map<String, String> settings,
    Map<Tier, Long> tiers,
    long holds,
    List<Decision> pending,
    @Nullable OneMerchant merchant) {
  record OneMerchant(
      String merchantId,
      @Nullable Standing standing,
      List<BatchReport> ledgers,
      List<Decision> history) {}

  static Inspection of(Snapshot snapshot, JobConfig config, @Nullable String merchantId)
      throws Exception {
    Map<Tier, Long> tiers = new EnumMap<>(Tier.class);
    LongAdder holds = new LongAdder();
    List<Decision> decisions = new ArrayList<>();
    List<BatchReport> ledgers = new ArrayList<>();
    List<Standing> own = new ArrayList<>();
    KeyedStates.read(
        snapshot,
        config,
        merchantId,
        row -> {
          if (row instanceof Standing standing) {
            tiers.merge(standing.tier(), 1L, Long::sum);
            holds.add(standing.hold() ? 1 : 0);
            if (standing.merchantId().equals(merchantId)) {
              own.add(standing);
            }
          } else if (row instanceof Decision decision) {
            decisions.add(decision);
          } else if (row instanceof BatchReport ledger) {
            ledgers.add(ledger);
          }
        });
    // Most merchants at LOW have no stored standing, so a count of them would mislead.
    tiers.remove(Tier.LOW);
    decisions.sort(Comparator.comparing(Decision::decidedAt).thenComparing(Decision::merchantId));
    ledgers.sort(Comparator.comparing(ledger -> String.valueOf(ledger.batchId())));
    Map<String, String> positions = new LinkedHashMap<>();
    snapshot
        .bookmarks()
        .forEach(
            bookmark ->
                positions.put(bookmark.partition(), Objects.toString(bookmark.next(), "start")));
    return new Inspection(
        snapshot.folder().toString(),
        Encoder.FORMAT,
        snapshot.writtenAt(),
        snapshot.evaluatedThrough(),
        snapshot.progress().ended(),
        positions,
        snapshot.manifest().settings(),
        tiers,
        holds.sum(),
        decisions.stream()
            .filter(decision -> decision.status() == Decision.Status.PENDING)
            .toList(),
        merchantId == null
            ? null
            : new OneMerchant(
                merchantId,
                own.isEmpty() ? null : own.get(0),
                ledgers,
                decisions.stream()
                    .filter(decision -> decision.merchantId().equals(merchantId))
                    .toList()));
  }
}
