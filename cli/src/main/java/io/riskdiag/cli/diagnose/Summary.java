package io.riskdiag.cli.diagnose;

import io.riskdiag.console.model.Causes;
import io.riskdiag.console.model.Owed;
import io.riskdiag.model.row.BatchReport;
import io.riskdiag.model.row.DeadLetter;
import io.riskdiag.model.row.Decision;
import io.riskdiag.model.row.Diagnosis;
import io.riskdiag.model.row.Finding;
import io.riskdiag.model.row.FleetRow;
import io.riskdiag.model.row.Row;
import io.riskdiag.model.row.Severity;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** What is worth telling of a run's rows. Its size follows the merchants and batches in trouble. */
final class Summary {
  static final int LISTED = 10;
  private static final int GAPS_LISTED = 3;

  /** One merchant's diagnoses that were not healthy. */
  static final class Trouble {
    final Set<Finding.Code> codes = EnumSet.noneOf(Finding.Code.class);
    long critical;
    long warning;
  }

  final Map<String, Trouble> troubles = new HashMap<>();
  final Owed owed = new Owed();
  final Causes rejections =
      new Causes(
          BinaryOperator.minBy(
              Comparator.comparing(
                  letter -> Objects.requireNonNullElse(letter.source().line(), 0L))));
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
      owed.add(report.withFirstRanges(GAPS_LISTED));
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
      rejections.add(letter);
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
    part.owed.all().forEach(owed::add);
    rejections.addAll(part.rejections);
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
