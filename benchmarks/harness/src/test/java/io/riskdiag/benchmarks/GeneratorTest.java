package io.riskdiag.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Test;

class GeneratorTest {

  private static List<Transaction> events(long seed) {
    var events = new ArrayList<Transaction>();
    new Generator(Workload.DENSE.load(seed, 0.01)).deliverAll(events::add);
    return events;
  }

  @Test
  void theSeedDecidesTheEvents() {
    assertThat(events(1).equals(events(1))).isTrue();
    assertThat(events(1).equals(events(2))).isFalse();
  }

  @Test
  void eventsAreLostRepeatedFailedAndDelayedAtTheStatedRates() {
    List<Transaction> events = events(1);
    int distinct = new HashSet<>(events).size();
    long newestMs = 0;
    long worstDelayMs = 0;
    for (Transaction event : events) {
      newestMs = Math.max(newestMs, event.timestampMs());
      worstDelayMs = Math.max(worstDelayMs, newestMs - event.timestampMs());
    }

    assertThat(200_000 - distinct).isBetween(150, 250);
    assertThat(events.size() - distinct).isBetween(150, 250);
    assertThat(events.stream().filter(Transaction::failed).count()).isBetween(3_700L, 4_300L);
    assertThat(worstDelayMs).isBetween(4_900L, 5_000L);
  }
}
