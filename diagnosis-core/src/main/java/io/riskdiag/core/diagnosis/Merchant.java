package io.riskdiag.core.diagnosis;

import io.riskdiag.core.Slides;
import io.riskdiag.core.Sums;
import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.core.ledger.Ledger;
import io.riskdiag.core.ledger.LedgerBook;
import io.riskdiag.core.ledger.LedgerChange;
import io.riskdiag.core.ledger.LedgerView;
import io.riskdiag.core.slide.Score;
import io.riskdiag.core.slide.SlideSummary;
import io.riskdiag.model.row.Diagnosis;
import io.riskdiag.model.row.Finding;
import io.riskdiag.model.row.Severity;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that is remembered of one merchant between evaluations, and the evaluation itself. */
public final class Merchant {
  private final Window window;
  private final LedgerBook ledgers;
  private final Activity activity;
  private LagTrend lagTrend = new LagTrend();
  private @Nullable OpenSession session;
  private @Nullable Score score;
  private long lastNewOffsetAt = Slides.NEVER;
  private long lastCriticalAt = Slides.NEVER;
  private long criticalStreak;
  private long evaluatedAt = Slides.NEVER;

  /**
   * Whether an evaluation did more than let things age. Ageing follows from the time alone and is
   * done again at the next evaluation, so it need not be stored.
   */
  private boolean changed;

  public Merchant() {
    this(new Window(new ArrayList<>()), new LedgerBook(), new Activity());
  }

  private Merchant(Window window, LedgerBook ledgers, Activity activity) {
    this.window = window;
    this.ledgers = ledgers;
    this.activity = activity;
  }

  /**
   * Evaluates the window that ends {@code now}, and gives the outlet its diagnosis, batch reports
   * and sessions. Slide ends must come in order, and none up to {@link #nextDue} may be skipped.
   *
   * @param slide the events of the newest slide, if it has any
   * @param endOfInput whether this is the last evaluation
   */
  public @Nullable Diagnosis evaluate(
      long now,
      @Nullable SlideSummary slide,
      boolean endOfInput,
      DiagnosisRules rules,
      LedgerBook.Desk desk) {
    evaluatedAt = now;
    window.moveTo(now, rules.slides());
    activity.age(now, rules.slides(), rules.stateRetentionMs());
    changed |= ledgers.age(now, desk);
    if (slide != null && slide.isDiagnosable()) {
      apply(now, slide, rules, desk);
    }
    List<Ledger> evicted = ledgers.evict(desk);
    ledgers.report(now, evicted, endOfInput, desk);
    if (session != null && (endOfInput || session.isOverAt(now, rules.sessionGapMs()))) {
      desk.outlet()
          .row(session.row(desk.merchantId(), session.isOverAt(now, rules.sessionGapMs())));
      session = null;
      changed = true;
    }
    changed |= !evicted.isEmpty() || window.isEmpty();
    if (window.isEmpty()) {
      forgetWhenDormant(now, rules);
      return null;
    }
    Diagnosis diagnosis = diagnose(now, rules, desk);
    desk.outlet().row(diagnosis);
    return diagnosis;
  }

  private void apply(long now, SlideSummary slide, DiagnosisRules rules, LedgerBook.Desk desk) {
    LedgerChange change = ledgers.apply(now, slide.ledgers(), desk);
    window.add(
        new Window.Totals(
            now, slide.records(), slide.failed(), slide.late(), change, slide.latencies()));
    score = Score.newer(score, slide.score());
    changed = true;
    if (slide.records() == 0) {
      return;
    }
    activity.add(now, slide, rules.slides());
    if (slide.records() > change.duplicates()) {
      lastNewOffsetAt = now;
    }
    OpenSession arrived = OpenSession.of(slide, change.duplicates());
    if (session != null
        && slide.late() == 0
        && session.isOverAt(arrived.firstMs(), rules.sessionGapMs())) {
      desk.outlet().row(session.row(desk.merchantId(), true));
      session = null;
    }
    session = session == null ? arrived : session.join(arrived);
  }

  private Diagnosis diagnose(long now, DiagnosisRules rules, LedgerBook.Desk desk) {
    Slides slides = rules.slides();
    Window.Totals totals = window.sum();
    LedgerView view = ledgers.view(now, rules.ledgers());
    lagTrend.record(now, view.lag(), slides);
    List<Finding> findings =
        new Findings(
                rules,
                totals,
                view,
                lagTrend.rises(now, slides),
                lagTrend.windowAgo(now, slides),
                window.receivedAt(now),
                now - lastNewOffsetAt,
                score)
            .all();
    Severity status = worst(findings);
    boolean critical = status == Severity.CRITICAL;
    if (critical) {
      criticalStreak = lastCriticalAt == now - slides.slideMs() ? criticalStreak + 1 : 1;
      lastCriticalAt = now;
    }
    changed |= critical || view.lag() > 0;
    Diagnosis.Counts counts =
        new Diagnosis.Counts(
            totals.records(),
            totals.change().duplicates(),
            totals.failed(),
            totals.late(),
            Sums.add(totals.received(), Sums.add(view.missing(), view.inFlight())),
            totals.received(),
            view.missing(),
            view.inFlight(),
            view.overdue(),
            view.lag());
    return new Diagnosis(
        desk.merchantId(),
        Instant.ofEpochMilli(now - slides.windowMs()),
        Instant.ofEpochMilli(now),
        status,
        critical ? criticalStreak : 0,
        counts,
        ledgers.position(activity.newestBatchId(), desk),
        findings,
        totals.latencies().describe(),
        score == null ? null : score.value(),
        activity.features(),
        rules.version());
  }

  private static Severity worst(List<Finding> findings) {
    for (Finding finding : findings) {
      if (finding.critical()) {
        return Severity.CRITICAL;
      }
    }
    return findings.isEmpty() ? Severity.HEALTHY : Severity.WARNING;
  }

  private void forgetWhenDormant(long now, DiagnosisRules rules) {
    lagTrend.record(now, 0, rules.slides());
    if (ledgers.isEmpty() && now - lastNewOffsetAt >= rules.findings().stallAfterMs()) {
      lastNewOffsetAt = Slides.NEVER;
      lagTrend = new LagTrend();
    }
  }

  /** The next slide end at which something happens even if no event comes. */
  public long nextDue(DiagnosisRules rules) {
    Slides slides = rules.slides();
    long due = evaluatedAt + slides.slideMs();
    if (!window.isEmpty()) {
      return due;
    }
    long later =
        Math.min(
            ledgers.emptyAt(rules.ledgers()), activity.emptyAt(slides, rules.stateRetentionMs()));
    if (session != null) {
      later = Math.min(later, slides.atOrAfter(session.lastMs() + rules.sessionGapMs()));
    }
    if (ledgers.isEmpty() && lastNewOffsetAt != Slides.NEVER) {
      later = Math.min(later, slides.atOrAfter(lastNewOffsetAt + rules.findings().stallAfterMs()));
    }
    return Math.max(due, later);
  }

  /** The end of the last slide that was evaluated and stored. */
  public long evaluatedAt() {
    return evaluatedAt;
  }

  /** The ledgers that are not on the shelf. */
  public List<Ledger> ledgersAtHand() {
    return ledgers.atHand();
  }

  /** Only a merchant that was once critical can have a tier to come down from. */
  public boolean wasEverCritical() {
    return lastCriticalAt != Slides.NEVER;
  }

  /** Whether there is anything to store since the last call. */
  public boolean takeChanged() {
    boolean was = changed;
    changed = false;
    return was;
  }

  /** Whether this is no different from a merchant never seen. */
  public boolean isBlank() {
    return window.isEmpty()
        && ledgers.isEmpty()
        && activity.isEmpty()
        && session == null
        && score == null
        && lastNewOffsetAt == Slides.NEVER
        && !wasEverCritical();
  }

  public void write(Encoder out) {
    window.write(out);
    ledgers.write(out);
    activity.write(out);
    lagTrend.write(out);
    out.optional(session, OpenSession::write);
    out.optional(score, Score::write);
    out.time(lastNewOffsetAt);
    out.time(lastCriticalAt);
    out.whole(criticalStreak);
    out.time(evaluatedAt);
  }

  public static Merchant read(Decoder in) {
    Merchant merchant = new Merchant(Window.read(in), LedgerBook.read(in), Activity.read(in));
    merchant.lagTrend = LagTrend.read(in);
    merchant.session = in.optional(OpenSession::read);
    merchant.score = in.optional(Score::read);
    merchant.lastNewOffsetAt = in.time();
    merchant.lastCriticalAt = in.time();
    merchant.criticalStreak = in.whole();
    merchant.evaluatedAt = in.time();
    return merchant;
  }
}
