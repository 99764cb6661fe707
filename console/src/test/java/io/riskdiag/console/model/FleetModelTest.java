package io.riskdiag.console.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.riskdiag.core.migration.MigrationRules;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.model.Tier;
import io.riskdiag.model.row.Decision;
import io.riskdiag.model.row.Diagnosis;
import io.riskdiag.model.row.Finding;
import io.riskdiag.model.row.FleetRow;
import io.riskdiag.model.row.Severity;
import io.riskdiag.model.row.Standing;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class FleetModelTest {
  private static final Instant START = Instant.parse("2026-03-01T08:00:00Z");

  private static Instant end(int slide) {
    return START.plusSeconds(30L * slide);
  }

  private static Diagnosis diagnosis(String id, int slide, Finding.Code critical) {
    List<Finding> findings =
        critical == null
            ? List.of()
            : List.of(new Finding(critical, Severity.CRITICAL, 5, null, "trouble at " + slide));
    return new Diagnosis(
        id,
        end(slide - 10),
        end(slide),
        critical == null ? Severity.HEALTHY : Severity.CRITICAL,
        findings.size(),
        new Diagnosis.Counts(95, 0, 0, 0, 100, 95, 5, 0, 5, 0),
        new Diagnosis.Position("b", 99L, 9L),
        findings,
        null,
        null,
        null,
        null);
  }

  private static FleetRow fleet(int slide, boolean guard, double lossRate) {
    return new FleetRow(end(slide), 1, 1, 0, 0, 0, 0, 0, lossRate, guard, guard);
  }

  private static Standing standing(int slide, Tier tier, boolean hold, long strikes) {
    return new Standing("M", end(slide), tier, Tier.LOW, hold, strikes, null, null);
  }

  @Property(seed = "1", tries = 100)
  void aTrendStaysBoundedAndInOrderAndKeepsItsWorstPoint(@ForAll long seed) {
    Random random = new Random(seed);
    List<Integer> slides =
        new ArrayList<>(random.ints(random.nextInt(1, 400), 0, 1000).boxed().toList());
    int worst = slides.get(0);
    Collections.shuffle(slides, random);
    Trend trend = new Trend();
    int capacity = 200;
    for (int slide : slides) {
      capacity = Math.max(24, capacity - random.nextInt(3));
      trend.add(
          diagnosis("M", slide, slide == worst ? Finding.Code.GAP : null),
          capacity,
          Duration.ofDays(1));
    }
    assertThat(trend.points())
        .hasSizeLessThanOrEqualTo(capacity)
        .anyMatch(point -> point.at().equals(end(worst)) && point.status() == Severity.CRITICAL)
        .extracting(Trend.Point::at)
        .isSorted()
        .doesNotHaveDuplicates();
  }

  @Test
  void aStoppedJobIsStaleAndASilentMerchantStays() {
    FleetModel model = new FleetModel(Settings.of(Map.of()), Duration.ofMinutes(3));
    assertThat(model.freshness(START).state()).isEqualTo(Freshness.State.EMPTY);
    Stream.of(
            diagnosis("gone", 1, null),
            diagnosis("fine", 20, null),
            diagnosis("M", 20, Finding.Code.GAP),
            diagnosis("M", 19, null),
            standing(20, Tier.LOW, false, 1),
            fleet(20, false, 0))
        .forEach(model::add);

    assertThat(model.freshness(end(26)).state()).isEqualTo(Freshness.State.LIVE);
    assertThat(model.freshness(end(27)).state()).isEqualTo(Freshness.State.STALE);
    assertThat(model.merchants("", null, 2).merchants())
        .extracting(line -> line.merchantId() + " " + line.status())
        .containsExactly("M CRITICAL", "gone SILENT");
    assertThat(model.merchants("NE", null, 10).total()).isEqualTo(2);
    assertThat(model.merchant("M", START).orElseThrow().timeline())
        .extracting(Story.Entry::detail)
        .containsExactly("GAP: trouble at 20");
  }

  private static Decision decision(Decision.Status status, Decision.Reason reason) {
    return new Decision(
        "M:1",
        "M",
        status,
        Decision.Trigger.ANOMALY,
        Tier.LOW,
        Tier.MEDIUM,
        START,
        START,
        null,
        reason,
        "because",
        null);
  }

  static Stream<Arguments> reasons() {
    Diagnosis gap = diagnosis("M", 1, Finding.Code.GAP);
    FleetRow calm = fleet(1, false, 0);
    return Stream.of(
        arguments(standing(0, Tier.LOW, false, 2), null, gap, calm, "has 2 of the 3 strikes"),
        arguments(
            standing(0, Tier.LOW, false, 0), null, gap, fleet(1, true, 0), "the fleet guard is up"),
        arguments(
            standing(0, Tier.LOW, false, 0),
            null,
            gap,
            fleet(1, false, 0.05),
            "the whole fleet's loss explains"),
        arguments(standing(0, Tier.LOW, true, 0), null, gap, calm, "on hold"),
        arguments(
            standing(0, Tier.LOW, false, 0),
            decision(Decision.Status.PENDING, null),
            gap,
            calm,
            "times out at 2026-03-01T08:10:00Z"),
        arguments(
            standing(0, Tier.MEDIUM, false, 0),
            decision(Decision.Status.SUPPRESSED, Decision.Reason.FLAPPING),
            diagnosis("M", 1, null),
            calm,
            "(FLAPPING)"),
        arguments(
            standing(0, Tier.MEDIUM, false, 0),
            decision(Decision.Status.MIGRATED, null),
            diagnosis("M", 1, null),
            calm,
            "comes down one tier after 2h"),
        arguments(
            standing(0, Tier.MEDIUM, false, 0), null, null, calm, "moves neither up nor down"));
  }

  @ParameterizedTest
  @MethodSource
  void reasons(
      Standing standing, Decision last, Diagnosis diagnosis, FleetRow fleet, String reason) {
    assertThat(
            new Story(List.of(standing), last == null ? List.of() : List.of(last))
                .reasons(diagnosis, fleet, MigrationRules.from(Settings.of(Map.of()), null)))
        .anyMatch(line -> line.contains(reason));
  }
}
