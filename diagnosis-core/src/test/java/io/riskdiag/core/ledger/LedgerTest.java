package io.riskdiag.core.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import io.riskdiag.core.Events;
import io.riskdiag.core.Outlet;
import io.riskdiag.core.Recorder;
import io.riskdiag.core.Slides;
import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.slide.LedgerEvents;
import io.riskdiag.core.slide.Numbering;
import io.riskdiag.model.Event;
import io.riskdiag.model.row.BatchReport;
import io.riskdiag.model.row.OffsetRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LedgerTest {
  private static final int MAX_JUMP = 6;

  private final Recorder outlet = new Recorder();

  private static LedgerRules rules(Numbering numbering, int maxHoles) {
    return new LedgerRules(
        new Slides(Events.SLIDE, 10 * Events.SLIDE, Events.SLIDE),
        numbering,
        MAX_JUMP,
        maxHoles,
        100,
        100 * Events.SLIDE);
  }

  private LedgerChange apply(
      Ledger ledger, int slide, LedgerRules rules, List<? extends Event> events) {
    return ledger.apply(
        slide * Events.SLIDE,
        Events.summary(rules.numbering(), events).ledgers().iterator().next(),
        rules,
        outlet);
  }

  private static List<Event.Transaction> delivered(LongStream offsets) {
    return offsets.mapToObj(offset -> Events.transaction(0, "b", offset)).toList();
  }

  @Property(seed = "7", tries = 500)
  void agreesWithAPlainSetOfOffsets(@ForAll long seed, @ForAll Numbering numbering) {
    Random random = new Random(seed);
    LedgerRules rules = rules(numbering, 1000);
    Ledger ledger = new Ledger(numbering.ledgerId("b"));
    TreeSet<Long> received = new TreeSet<>();
    TreeSet<Long> declared = new TreeSet<>();
    Map<Long, Long> dueAt = new HashMap<>();
    for (int slide = 1; slide <= 10; slide++) {
      List<Event> events = new ArrayList<>(delivered(random.longs(1 + random.nextInt(6), 0, 80)));
      long duplicates =
          events.stream()
              .filter(event -> !received.add(((Event.Transaction) event).offset()))
              .count();
      if (random.nextInt(6) == 0) {
        long first = random.nextInt(70);
        long last = first + random.nextInt(20);
        events.add(new Event.BatchClose("M", 0, "b", first, last));
        LongStream.rangeClosed(first, last).forEach(declared::add);
      }
      boolean closed = numbering == Numbering.PER_BATCH && !declared.isEmpty();
      LongPredicate inRange = offset -> offset >= declared.first() && offset <= declared.last();
      LongPredicate inHole =
          offset ->
              offset > received.first()
                  && offset < received.last()
                  && received.higher(offset) - received.lower(offset) - 1 <= MAX_JUMP;
      Set<Long> gaps =
          LongStream.range(0, 100)
              .filter(offset -> !received.contains(offset))
              .filter(closed ? inRange : inHole.or(declared::contains))
              .boxed()
              .collect(Collectors.toSet());
      dueAt.keySet().retainAll(gaps);
      for (long gap : gaps) {
        dueAt.putIfAbsent(gap, slide * Events.SLIDE);
      }

      LedgerChange change = apply(ledger, slide, rules, events);
      ledger = Ledger.read(new Decoder(Events.bytes(ledger, Ledger::write)));

      BatchReport report = ledger.report("M", 0, rules);
      assertThat(change.duplicates()).isEqualTo(duplicates);
      assertThat(Events.plain(ledger.gaps(rules))).isEqualTo(gaps);
      assertThat(report.records() - report.duplicates()).isEqualTo(received.size());
      assertThat(report.overrun())
          .isEqualTo(
              closed ? received.stream().filter(offset -> !inRange.test(offset)).count() : 0);
      assertThat(List.of(report.lowestOffset(), report.highestOffset()))
          .containsExactly(received.first(), received.last());
      Map<Long, Long> actualDueAt = new HashMap<>();
      ledger
          .fellDue()
          .forEach(
              due ->
                  Events.plain(due.offsets())
                      .forEach(gap -> assertThat(actualDueAt.put(gap, due.slideEnd())).isNull()));
      assertThat(actualDueAt).isEqualTo(dueAt);
    }
  }

  @Test
  void pastTheLimitTheLowestHolesGoButStayMissing() {
    LedgerRules rules = rules(Numbering.PER_BATCH, 3);
    Ledger ledger = new Ledger("b");
    apply(ledger, 1, rules, delivered(LongStream.rangeClosed(0, 10).map(i -> 2 * i)));

    LedgerChange below = apply(ledger, 2, rules, delivered(LongStream.of(1, 2)));
    apply(
        ledger,
        3,
        rules,
        List.of(new Event.BatchClose("M", 0, "b", 0, 20), Events.transaction(0, "b", 19)));

    BatchReport report = ledger.report("M", 0, rules);
    assertThat(below.duplicates()).as("what is below the tracked part counts as new").isZero();
    assertThat(report.missing()).isEqualTo(9);
    assertThat(report.ranges())
        .containsExactly(new OffsetRange(null, 15, 15), new OffsetRange(null, 17, 17));
    assertThat(report.overrun()).isZero();
    assertThat(report.lowestOffset()).isZero();
    assertThat(ledger.position("b", rules).committedOffset()).isZero();
    assertThat(outlet.counts).containsEntry(Outlet.Count.HOLES_LET_GO, 7L);
  }

  @Test
  void closesAloneCannotGrowAContinuousLedgerWithoutBound() {
    LedgerRules rules = rules(Numbering.CONTINUOUS, 3);
    Ledger ledger = new Ledger(LedgerEvents.CONTINUOUS);

    apply(
        ledger,
        1,
        rules,
        LongStream.range(0, 100)
            .mapToObj(i -> new Event.BatchClose("M", 0, "b", 10 * i, 10 * i + 1))
            .toList());

    assertThat(ledger.gaps(rules).runs()).isLessThanOrEqualTo(5);
    assertThat(ledger.report("M", 0, rules).missing()).isEqualTo(200);
  }
}
