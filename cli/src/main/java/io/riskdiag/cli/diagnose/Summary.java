package io.riskdiag.cli.diagnose;

import io.riskdiag.model.row.BatchReport;
import io.riskdiag.model.row.DeadLetter;
import io.riskdiag.model.row.Decision;
import io.riskdiag.model.row.Diagnosis;
import io.riskdiag.model.row.Finding;
import io.riskdiag.model.row.FleetRow;
import io.riskdiag.model.row.OffsetRange;
import io.riskdiag.model.row.Row;
import io.riskdiag.model.row.Severity;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is worth telling of a run's rows. Its size follows the merchants and batches in trouble. */
final class Summary {
  static final int LISTED = 10;
  private static final int MAX_CAUSES = 50;

  /** One merchant's diagnoses that were not healthy. */
  static final class Trouble {
    final Set<Finding.Code> codes = EnumSet.noneOf(Finding.Code.class);
    long critical;
    long warning;
  }

  record BatchKey(String merchantId, @Nullable String batchId) {}

  /** What a batch's last report says is still to come, and its first gaps. */
  record Debt(long missing, long lag, List<OffsetRange> ranges) {}

  /** Dead letters that are alike: by reason, and the field that their message starts with. */
  record Cause(boolean accepted, DeadLetter.Reason reason, String subject) {}

  record Rejections(long count, DeadLetter example) {
    private static final Comparator<DeadLetter> EARLIER =
        Comparator.comparing(letter -> Objects.requireNonNullElse(letter.source().line(), 0L));

    Rejections plus(Rejections other) {
      return new Rejections(
          count + other.count, Collections.min(List.of(example, other.example), EARLIER));
    }
  }

  final Map<String, Trouble> troubles = new HashMap<>();
  final Map<BatchKey, Debt> debts = new HashMap<>();
  final Map<Cause, Rejections> rejections = new HashMap<>();
  final Map<Decision.Status, Long> decisionRecords = new EnumMap<>(Decision.Status.class);
  final List<Decision> lastDecisions = new ArrayList<>();
  long healthy;
  long warning;
  long critical;
  long incidents;
  @Nullable Instant firstWindowEnd;
  @Nullable Instant lastWindowEnd;

  void add(Row row) {
    if (row instanceof Diagnosis diagnosis) {
      add(diagnosis);
    } else if (row instanceof BatchReport report) {
      BatchKey key = new BatchKey(report.merchantId(), report.batchId());
      if (report.status() == BatchReport.Status.INCOMPLETE) {
        debts.put(
            key,
            new Debt(
                report.missing(),
                report.lag(),
                List.copyOf(report.ranges().subList(0, Math.min(3, report.ranges().size())))));
      } else {
        debts.remove(key);
      }
    } else if (row instanceof FleetRow fleet) {
      healthy += fleet.healthy();
      warning += fleet.warning();
      critical += fleet.critical();
      incidents += fleet.incident() ? 1 : 0;
      firstWindowEnd = firstWindowEnd == null ? fleet.windowEnd() : firstWindowEnd;
      lastWindowEnd = fleet.windowEnd();
    } else if (row instanceof Decision decision) {
      decisionRecords.merge(decision.status(), 1L, Long::sum);
      keepIfLate(decision);
    } else if (row instanceof DeadLetter letter) {
      String subject = rejections.size() < MAX_CAUSES ? letter.message().split(" ", 2)[0] : "";
      rejections.merge(
          new Cause(letter.accepted(), letter.reason(), subject),
          new Rejections(1, letter),
          Rejections::plus);
    }
  }

  private void add(Diagnosis diagnosis) {
    if (diagnosis.status() == Severity.HEALTHY) {
      return;
    }
    Trouble trouble = troubles.computeIfAbsent(diagnosis.merchantId(), id -> new Trouble());
    trouble.critical += diagnosis.status() == Severity.CRITICAL ? 1 : 0;
    trouble.warning += diagnosis.status() == Severity.WARNING ? 1 : 0;
    diagnosis.findings().forEach(finding -> trouble.codes.add(finding.code()));
  }

  private void keepIfLate(Decision decision) {
    lastDecisions.add(decision);
    lastDecisions.sort(
        Comparator.comparing(Decision::updatedAt).thenComparing(Decision::merchantId));
    if (lastDecisions.size() > LISTED) {
      lastDecisions.remove(0);
    }
  }

  /** No two parts share a merchant, and only one has the fleet's rows. */
  synchronized void merge(Summary part) {
    troubles.putAll(part.troubles);
    debts.putAll(part.debts);
    part.rejections.forEach((cause, more) -> rejections.merge(cause, more, Rejections::plus));
    part.decisionRecords.forEach(
        (status, count) -> decisionRecords.merge(status, count, Long::sum));
    part.lastDecisions.forEach(this::keepIfLate);
    healthy += part.healthy;
    warning += part.warning;
    critical += part.critical;
    incidents += part.incidents;
    if (part.firstWindowEnd != null) {
      firstWindowEnd = part.firstWindowEnd;
      lastWindowEnd = part.lastWindowEnd;
    }
  }
}
