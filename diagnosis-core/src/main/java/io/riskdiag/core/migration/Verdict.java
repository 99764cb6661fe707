package io.riskdiag.core.migration;

import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.core.fleet.FleetCondition;
import io.riskdiag.model.row.Diagnosis;
import io.riskdiag.model.row.Finding;
import io.riskdiag.model.row.Severity;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What migration needs of a diagnosis.
 *
 * @param causes its critical findings
 */
public record Verdict(long received, long overdue, List<Cause> causes) {

  public record Cause(Finding.Code code, String message) {}

  /**
   * Nothing where the diagnosis cannot move the merchant: only a critical one can be a strike, and
   * only one with records, of a merchant that was once critical, can be a recovery.
   */
  public static @Nullable Verdict of(@Nullable Diagnosis diagnosis, boolean wasEverCritical) {
    if (diagnosis == null
        || !wasEverCritical
        || (diagnosis.status() != Severity.CRITICAL && diagnosis.counts().records() == 0)) {
      return null;
    }
    List<Cause> causes = new ArrayList<>();
    for (Finding finding : diagnosis.findings()) {
      if (finding.critical()) {
        causes.add(new Cause(finding.code(), finding.message()));
      }
    }
    return new Verdict(diagnosis.counts().received(), diagnosis.counts().overdue(), causes);
  }

  public boolean isCritical() {
    return !causes.isEmpty();
  }

  boolean hasCriticalScore() {
    return causes.stream().anyMatch(cause -> cause.code == Finding.Code.RISK_SCORE);
  }

  /** Whether a critical finding is the merchant's own fault rather than the platform's. */
  public boolean blames(FleetCondition fleet) {
    if (fleet.guard()) {
      return hasCriticalScore();
    }
    return causes.stream()
        .anyMatch(cause -> cause.code != Finding.Code.GAP || !fleet.explains(overdue, received));
  }

  void write(Encoder out) {
    out.whole(received);
    out.whole(overdue);
    out.all(
        causes,
        (cause, to) -> {
          to.constant(cause.code);
          to.text(cause.message);
        });
  }

  static Verdict read(Decoder in) {
    return new Verdict(
        in.whole(),
        in.whole(),
        in.all(from -> new Cause(from.constant(Finding.Code.values()), from.text())));
  }
}
