package io.riskdiag.core.diagnosis;

import io.riskdiag.core.Sums;
import io.riskdiag.core.Words;
import io.riskdiag.core.ledger.LedgerView;
import io.riskdiag.core.slide.Score;
import io.riskdiag.model.row.Finding;
import io.riskdiag.model.row.Finding.Code;
import io.riskdiag.model.row.OffsetRange;
import io.riskdiag.model.row.Severity;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The eleven rules, each a pure function of one window.
 *
 * @param lagRises at how many of the window's slide ends the lag rose
 * @param lagBefore the lag one window ago
 * @param newestReceived the new offsets of the newest slide
 * @param sinceNewOffsetMs the time since the end of the last slide with a new offset
 */
record Findings(
    DiagnosisRules settings,
    Window.Totals window,
    LedgerView ledgers,
    int lagRises,
    long lagBefore,
    long newestReceived,
    long sinceNewOffsetMs,
    @Nullable Score score) {

  private static final int LISTED_RANGES = 10;

  List<Finding> all() {
    List<Finding> found = new ArrayList<>();
    for (Finding finding :
        new Finding[] {
          gap(),
          duplicate(),
          rewind(),
          overrun(),
          jump(),
          lag(),
          stall(),
          failureRate(),
          failureRun(),
          latency(),
          riskScore()
        }) {
      if (finding != null) {
        found.add(finding);
      }
    }
    return found;
  }

  private @Nullable Finding gap() {
    long gaps = ledgers.gaps();
    if (gaps == 0) {
      return null;
    }
    long overdue = ledgers.overdue();
    boolean critical = rules().gap().isMet(overdue, Sums.add(window.received(), overdue));
    List<OffsetRange> ranges = ledgers.gapRanges(LISTED_RANGES);
    long unlisted = gaps;
    for (OffsetRange range : ranges) {
      unlisted -= range.to() - range.from() + 1;
    }
    String fate =
        overdue == gaps
            ? " never arrived: "
            : overdue == 0 ? " not here yet: " : " not here, " + overdue + " of them overdue: ";
    String message =
        share(gaps, Sums.add(window.received(), gaps), "expected offset")
            + fate
            + Words.ranges(ranges)
            + (unlisted > 0 ? " and " + unlisted + " more" : "")
            + (overdue > 0 ? "; have upstream resend" : "");
    return new Finding(Code.GAP, severity(critical), gaps, ranges, message);
  }

  private @Nullable Finding duplicate() {
    long duplicates = window.change().duplicates();
    if (duplicates == 0) {
      return null;
    }
    return finding(
        Code.DUPLICATE,
        rules().duplicate().isMet(duplicates, window.records()),
        duplicates,
        share(duplicates, window.records(), "record")
            + " repeated an offset; check for retries and double charges");
  }

  private @Nullable Finding rewind() {
    long run = window.change().longestRewind();
    if (run < rules().rewindMinRun()) {
      return null;
    }
    return finding(
        Code.REWIND,
        false,
        run,
        Words.count(run, "consecutive offset")
            + " came again at once; check whether upstream restarted from an old position");
  }

  private @Nullable Finding overrun() {
    long overrun = window.change().overrun();
    if (overrun == 0) {
      return null;
    }
    return finding(
        Code.OVERRUN,
        rules().overrun().isMet(overrun, window.records()),
        overrun,
        Words.count(overrun, "offset")
            + " arrived outside the range that the batch's close declared; check the close, or a reused batch id");
  }

  private @Nullable Finding jump() {
    long jumps = window.change().jumps();
    if (jumps == 0) {
      return null;
    }
    return finding(
        Code.JUMP,
        false,
        jumps,
        Words.count(jumps, "jump")
            + " over more than "
            + settings.ledgers().maxJump()
            + " offsets, not counted as loss; check for a corrupt offset or a reset counter");
  }

  private @Nullable Finding lag() {
    long lag = ledgers.lag();
    if (lag <= newestReceived
        || 2 * lagRises < settings.slides().perWindow()
        || lag - lagBefore < rules().lagMinGrowth()) {
      return null;
    }
    return finding(
        Code.LAG,
        false,
        lag,
        "falling behind: the backlog grew from "
            + lagBefore
            + " to "
            + Words.count(lag, "offset")
            + " in "
            + Words.duration(settings.slides().windowMs())
            + "; check the workers' capacity");
  }

  private @Nullable Finding stall() {
    long stalled = ledgers.lag() == 0 ? 0 : ledgers.stalledLag(rules().stallAfterMs());
    if (stalled == 0) {
      return null;
    }
    boolean silent = sinceNewOffsetMs >= rules().stallAfterMs();
    return finding(
        Code.STALL,
        silent && stalled >= rules().stallCritical(),
        stalled,
        Words.count(stalled, "issued offset")
            + " stuck for "
            + Words.duration(rules().stallAfterMs())
            + " or more, "
            + (silent
                ? "and nothing new has arrived; check the merchant's worker"
                : "while other batches move; check the stuck batch's worker"));
  }

  private @Nullable Finding failureRate() {
    if (!rules().failureRate().isMet(window.failed(), window.records())) {
      return null;
    }
    return finding(
        Code.FAILURE_RATE,
        true,
        window.failed(),
        share(window.failed(), window.records(), "record")
            + " failed; check the decline codes for card testing or a broken integration");
  }

  private @Nullable Finding failureRun() {
    if (window.failed() < rules().failureMinRun()) {
      return null;
    }
    LedgerView.Run run = ledgers.longestFailureRun();
    if (run.length() < rules().failureMinRun()) {
      return null;
    }
    return finding(
        Code.FAILURE_RUN,
        false,
        run.length(),
        Words.count(run.length(), "consecutive offset")
            + (run.batchId() == null ? "" : " of " + run.batchId())
            + " failed; check what those transactions share");
  }

  private @Nullable Finding latency() {
    long timed = window.latencies().count();
    long slow = window.latencies().slowerThan(rules().slowMs());
    if (!rules().latency().isMet(slow, timed)) {
      return null;
    }
    return finding(
        Code.LATENCY,
        true,
        slow,
        share(slow, timed, "timed record")
            + " took over "
            + rules().slowMs()
            + " ms; check the merchant's connection and channel");
  }

  private @Nullable Finding riskScore() {
    if (score == null
        || score.value() < Math.min(rules().scoreWarning(), rules().scoreCritical())) {
      return null;
    }
    boolean critical = score.value() >= rules().scoreCritical();
    return finding(
        Code.RISK_SCORE,
        critical,
        score.value(),
        "the risk score is "
            + Words.number(score.value())
            + ", and the limit is "
            + Words.number(critical ? rules().scoreCritical() : rules().scoreWarning())
            + "; review the merchant");
  }

  private FindingRules rules() {
    return settings.findings();
  }

  /** "20 of 300 records (6.7%)". */
  private static String share(long part, long total, String noun) {
    return part + " of " + Words.count(total, noun) + " (" + Words.percent(part, total) + ")";
  }

  private static Finding finding(Code code, boolean critical, Number value, String message) {
    return new Finding(code, severity(critical), value, null, message);
  }

  private static Severity severity(boolean critical) {
    return critical ? Severity.CRITICAL : Severity.WARNING;
  }
}
