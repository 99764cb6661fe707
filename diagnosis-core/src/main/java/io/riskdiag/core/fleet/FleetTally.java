package io.riskdiag.core.fleet;

import io.riskdiag.core.Rate;
import io.riskdiag.core.Slides;
import io.riskdiag.core.Sums;
import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.model.row.Diagnosis;
import io.riskdiag.model.row.Finding;
import io.riskdiag.model.row.FleetRow;
import java.time.Instant;

/** The diagnoses of some merchants at one slide end, counted. Tallies merge in any order. */
public final class FleetTally {
  private final long slideEnd;
  private long healthy;
  private long warning;
  private long critical;
  private long affected;
  private long judged;
  private long stalled;

  /** These two leave out merchants with a critical gap: they are what the rest is held against. */
  private long overdue;

  private long received;

  public FleetTally(long slideEnd) {
    this.slideEnd = slideEnd;
  }

  public long slideEnd() {
    return slideEnd;
  }

  public void add(Diagnosis diagnosis, FleetRules rules) {
    switch (diagnosis.status()) {
      case HEALTHY -> healthy++;
      case WARNING -> warning++;
      case CRITICAL -> critical++;
    }
    Diagnosis.Counts counts = diagnosis.counts();
    boolean busy = counts.records() >= rules.busyRecords();
    boolean isAffected =
        busy
            && new Rate(1, rules.lossRatio())
                .isMet(counts.overdue(), Sums.add(counts.received(), counts.overdue()));
    for (Finding finding : diagnosis.findings()) {
      isAffected |= finding.critical() && finding.code() != Finding.Code.RISK_SCORE;
    }
    affected += isAffected ? 1 : 0;
    judged += isAffected || busy ? 1 : 0;
    stalled += diagnosis.isCritical(Finding.Code.STALL) ? 1 : 0;
    if (!diagnosis.isCritical(Finding.Code.GAP)) {
      overdue = Sums.add(overdue, counts.overdue());
      received += counts.received();
    }
  }

  public FleetTally merge(FleetTally other) {
    healthy += other.healthy;
    warning += other.warning;
    critical += other.critical;
    affected += other.affected;
    judged += other.judged;
    stalled += other.stalled;
    overdue = Sums.add(overdue, other.overdue);
    received += other.received;
    return this;
  }

  /**
   * The row of a tally that holds every merchant.
   *
   * @param lastIncidentAt the latest slide end before this one with an incident
   */
  public FleetRow conclude(long lastIncidentAt, FleetRules rules, Slides slides) {
    long merchants = healthy + warning + critical;
    boolean incident =
        rules.affected().isMet(affected, judged) || rules.stalled().isMet(stalled, merchants);
    double lossRate = overdue == 0 ? 0 : (double) overdue / (double) Sums.add(received, overdue);
    return new FleetRow(
        Instant.ofEpochMilli(slideEnd),
        merchants,
        healthy,
        warning,
        critical,
        affected,
        judged,
        stalled,
        lossRate,
        incident,
        incident || slides.inWindow(lastIncidentAt, slideEnd));
  }

  public void write(Encoder out) {
    out.time(slideEnd);
    for (long count :
        new long[] {healthy, warning, critical, affected, judged, stalled, overdue, received}) {
      out.whole(count);
    }
  }

  public static FleetTally read(Decoder in) {
    FleetTally tally = new FleetTally(in.time());
    tally.healthy = in.whole();
    tally.warning = in.whole();
    tally.critical = in.whole();
    tally.affected = in.whole();
    tally.judged = in.whole();
    tally.stalled = in.whole();
    tally.overdue = in.whole();
    tally.received = in.whole();
    return tally;
  }
}
