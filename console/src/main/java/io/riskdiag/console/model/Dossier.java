package io.riskdiag.console.model;

import io.riskdiag.core.Slides;
import io.riskdiag.model.Tier;
import io.riskdiag.model.json.RowBytes;
import io.riskdiag.model.json.RowReader;
import io.riskdiag.model.row.Decision;
import io.riskdiag.model.row.Diagnosis;
import io.riskdiag.model.row.Severity;
import io.riskdiag.model.row.Standing;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that the console remembers of one merchant. */
final class Dossier {

  final String id;
  final Trend trend = new Trend();
  final Reports reports = new Reports();

  /** Oldest first. The newest of each always stays. */
  final List<Standing> standings = new ArrayList<>(0);

  final List<Decision> decisions = new ArrayList<>(0);

  /**
   * The newest diagnosis as JSON, which is a third of its size as objects, and what lists need of
   * it.
   */
  byte @Nullable [] latest;

  long windowEndMs = Slides.NEVER;
  Severity status = Severity.HEALTHY;
  long criticalStreak;
  long overdue;

  Dossier(String id) {
    this.id = id;
  }

  void see(Diagnosis diagnosis, RowBytes json) {
    if (diagnosis.windowEnd().toEpochMilli() >= windowEndMs) {
      latest = json.of(diagnosis);
      windowEndMs = diagnosis.windowEnd().toEpochMilli();
      status = diagnosis.status();
      criticalStreak = diagnosis.criticalStreak();
      overdue = diagnosis.counts().overdue();
    }
  }

  @Nullable Diagnosis diagnosis() {
    return latest == null ? null : RowReader.read(Diagnosis.class, latest);
  }

  @Nullable Standing standing() {
    return standings.isEmpty() ? null : standings.get(standings.size() - 1);
  }

  Tier tier() {
    Standing standing = standing();
    return standing == null ? Tier.LOW : standing.tier();
  }
}
