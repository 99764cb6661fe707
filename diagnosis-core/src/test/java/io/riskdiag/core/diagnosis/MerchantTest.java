package io.riskdiag.core.diagnosis;

import static io.riskdiag.core.Events.SLIDE;
import static io.riskdiag.core.Events.transaction;
import static org.assertj.core.api.Assertions.assertThat;

import io.riskdiag.core.Events;
import io.riskdiag.core.Outlet;
import io.riskdiag.core.Recorder;
import io.riskdiag.core.Slides;
import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.ledger.LedgerBook;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.core.slide.Numbering;
import io.riskdiag.core.slide.SlideSummary;
import io.riskdiag.model.Event;
import io.riskdiag.model.row.BatchReport;
import io.riskdiag.model.row.Diagnosis;
import io.riskdiag.model.row.Session;
import io.riskdiag.model.row.Severity;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MerchantTest {
  private final Recorder out = new Recorder();
  private DiagnosisRules rules = DiagnosisRules.from(Settings.of(Map.of()), null);
  private Merchant merchant = new Merchant();

  /** Evaluates all that is due before the slide, and then the slide. */
  private Diagnosis at(long slide, SlideSummary summary) {
    while (merchant.nextDue(rules) < slide * SLIDE) {
      evaluate(merchant.nextDue(rules), null);
    }
    return evaluate(slide * SLIDE, summary);
  }

  private Diagnosis at(long slide, Event... events) {
    return at(slide, Events.summary(Numbering.PER_BATCH, List.of(events)));
  }

  private Diagnosis evaluate(long now, SlideSummary summary) {
    Diagnosis diagnosis =
        merchant.evaluate(
            now, summary, false, rules, new LedgerBook.Desk("M", rules.ledgers(), out, out));
    merchant = Merchant.read(new Decoder(Events.bytes(merchant, Merchant::write)));
    return diagnosis;
  }

  @Test
  void aLateRecordHealsItsGapAndJoinsTheOpenSession() {
    at(1, transaction(10_000, "b", 0), transaction(20_000, "b", 2));
    assertThat(at(2).counts().missing()).isEqualTo(1);
    SlideSummary late = Events.summary(Numbering.PER_BATCH, List.of(transaction(5_000, "b", 1)));
    late.markLate();

    Diagnosis healed = at(3, late);
    at(100);

    assertThat(healed.counts()).isEqualTo(new Diagnosis.Counts(3, 0, 0, 1, 3, 3, 0, 0, 0, 0));
    assertThat(healed.features().lastIntervalMs()).isEqualTo(10_000);
    assertThat(out.rows(Session.class))
        .containsExactly(
            new Session("M", Instant.ofEpochSecond(5), Instant.ofEpochSecond(20), 3, 0, 0, true));
  }

  @Test
  void afterRetentionNothingIsLeftAndSilenceCostsAFewEvaluations() {
    for (int slide = 1; slide <= 60; slide++) {
      at(slide, transaction(slide * SLIDE - 1, "b" + slide, 0));
    }
    assertThat(out.shelved).isNotEmpty();

    int evaluations = 0;
    for (; merchant.nextDue(rules) != Slides.NOT_DUE; evaluations++) {
      evaluate(merchant.nextDue(rules), null);
    }

    assertThat(evaluations).isLessThan(15);
    assertThat(merchant.isBlank()).isTrue();
    assertThat(out.shelved).isEmpty();
    assertThat(out.places).isEmpty();
    assertThat(out.rows(BatchReport.class)).hasSize(60);
  }

  @Test
  void theScoreOutlivesRetention() {
    at(1, new Event.RiskScore("M", 1, 65));

    assertThat(at(1_000_000, transaction(999_999 * SLIDE, "b", 0)).riskScore()).isEqualTo(65);
  }

  @Test
  void pastTheLimitTheLeastRecentlyTouchedLedgerIsReportedAndForgotten() {
    rules = DiagnosisRules.from(Settings.of(Map.of("offsets.max-ledgers", "2")), null);
    at(1, transaction(0, "a", 0));
    at(2, transaction(SLIDE, "b", 0));
    at(40, transaction(39 * SLIDE, "a", 1));
    out.rows.clear();

    at(41, transaction(40 * SLIDE, "c", 0));
    Diagnosis again = at(42, transaction(41 * SLIDE, "b", 0));

    assertThat(out.rows(BatchReport.class))
        .extracting(BatchReport::batchId)
        .containsExactly("b", "a");
    assertThat(again.counts().duplicates()).isZero();
    assertThat(out.counts).containsEntry(Outlet.Count.LEDGERS_EVICTED, 2L);
  }

  @Test
  void hugeDeclaredRangesNeverAddUpToANegativeCount() {
    at(
        1,
        IntStream.range(0, 2000)
            .mapToObj(i -> new Event.BatchClose("M", 0, "b" + i, 0, Event.MAX_OFFSET))
            .toArray(Event[]::new));

    Diagnosis diagnosis = at(8);

    assertThat(diagnosis.counts().overdue()).isEqualTo(Long.MAX_VALUE);
    assertThat(diagnosis.status()).isEqualTo(Severity.CRITICAL);
  }
}
