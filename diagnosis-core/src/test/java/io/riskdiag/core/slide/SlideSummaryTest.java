package io.riskdiag.core.slide;

import static org.assertj.core.api.Assertions.assertThat;

import io.riskdiag.core.Events;
import io.riskdiag.core.TextOrder;
import io.riskdiag.core.codec.Decoder;
import io.riskdiag.model.Event;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SlideSummaryTest {

  @Property(seed = "6", tries = 500)
  void anySplitMergedInAnyOrderGivesOneResult(
      @ForAll long seed,
      @ForAll Numbering numbering,
      @ForAll @IntRange(min = 1, max = 200) int size) {
    Random random = new Random(seed);
    List<Event> events =
        new ArrayList<>(Stream.generate(() -> Events.random(random, 0)).limit(size).toList());
    byte[] whole = Events.bytes(Events.summary(numbering, events), SlideSummary::write);

    Collections.shuffle(events, random);
    List<SlideSummary> parts = new ArrayList<>();
    for (int from = 0; from < size; ) {
      int to = Math.min(size, from + random.nextInt(40));
      parts.add(Events.summary(numbering, events.subList(from, to)));
      from = to;
    }
    while (parts.size() > 1) {
      SlideSummary taken = parts.remove(random.nextInt(parts.size()));
      SlideSummary shipped =
          random.nextBoolean()
              ? taken
              : SlideSummary.read(new Decoder(Events.bytes(taken, SlideSummary::write)));
      parts.get(random.nextInt(parts.size())).merge(shipped);
    }

    assertThat(Events.bytes(parts.get(0), SlideSummary::write)).isEqualTo(whole);
  }

  @Test
  void namesSortByCodePoint() {
    assertThat(TextOrder.compare("\uFF21", "😀")).isNegative();
    assertThat(TextOrder.compare("B10", "B9")).isNegative();
  }
}
