package io.riskdiag.job.source.stream;

import static org.assertj.core.api.Assertions.assertThat;

import io.riskdiag.core.Slides;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class StreamClockTest {
  private static final ClockRules RULES = new ClockRules(10_000, 60_000, 1_800_000);
  private static final long NOW = 1772352000000L;

  /** A partition whose last event had this timestamp and came this long ago. */
  private static PartitionClock partition(long timestampMs, long silentMs) {
    PartitionClock clock = new PartitionClock(RULES, NOW - silentMs);
    clock.accept(timestampMs, NOW - silentMs);
    clock.tick(NOW - silentMs, Slides.NEVER);
    clock.reachableSince(0);
    clock.readToEndAt(NOW);
    return clock;
  }

  /** The lowest watermark among the readers, as Flink would take it. */
  private static long clock(List<List<PartitionClock>> readers) {
    List<ClockReport> reports =
        readers.stream()
            .map(
                partitions ->
                    partitions.stream()
                        .map(PartitionClock::report)
                        .reduce(ClockReport.NO_PARTITIONS, ClockReport::and))
            .toList();
    long job = reports.stream().reduce(ClockReport::and).orElseThrow().jobClockMs(RULES);
    return reports.stream()
        .mapToLong(report -> report.readerClockMs(job, RULES))
        .min()
        .orElseThrow();
  }

  @Property(seed = "1", tries = 300)
  void theClockIsTheSlowestActivePartitionsOrTheWallClockLessTheTimeout(@ForAll long seed) {
    Random random = new Random(seed);
    List<List<PartitionClock>> readers =
        Stream.<List<PartitionClock>>generate(ArrayList::new).limit(random.nextInt(1, 5)).toList();
    List<Long> active = new ArrayList<>();
    for (int left = random.nextInt(1, 5); left > 0; left--) {
      long silentMs = random.nextInt(120_000);
      long timestampMs = NOW + random.nextInt(-500_000, 500_000);
      readers.get(random.nextInt(readers.size())).add(partition(timestampMs, silentMs));
      if (silentMs < 60_000) {
        active.add(Math.min(timestampMs, NOW - silentMs) - 10_000);
      }
    }
    long expected = active.isEmpty() ? NOW - 60_000 : Collections.min(active);
    assertThat(clock(readers)).isEqualTo(expected);
  }

  @Test
  void anIdlePartitionWhoseBrokerIsGoneStopsTheClock() {
    PartitionClock cutOff = partition(0, 600_000);
    cutOff.readToEndAt(NOW - 300_000);
    assertThat(clock(List.of(List.of(cutOff), List.of(partition(NOW, 0)))))
        .isEqualTo(NOW - 310_000);
  }

  @Test
  void neitherAnOutageNorABacklogIsSilence() {
    PartitionClock justBack = partition(NOW - 600_000, 600_000);
    justBack.reachableSince(NOW - 59_000);
    PartitionClock behind = partition(NOW - 600_000, 600_000);
    behind.readToEndAt(Slides.NEVER);
    assertThat(List.of(clock(List.of(List.of(justBack))), clock(List.of(List.of(behind)))))
        .containsOnly(NOW - 610_000);
  }

  @Test
  void withNoPartitionThereIsNoClock() {
    assertThat(clock(List.of(List.of()))).isEqualTo(Slides.NEVER);
  }
}
