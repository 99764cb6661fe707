package io.riskdiag.core.offsets;

import static io.riskdiag.core.Events.plain;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class RangeSetTest {

  @Provide
  Arbitrary<List<Long>> offsets() {
    return Arbitraries.longs().between(0, 40).list().ofMaxSize(50);
  }

  private static OffsetBag bag(List<Long> offsets) {
    OffsetBag bag = new OffsetBag();
    offsets.forEach(offset -> bag.add(offset, offset));
    return bag;
  }

  @Property(seed = "3")
  void aBagKnowsWhatItSawOnceAndTwice(@ForAll("offsets") List<Long> offsets) {
    OffsetBag.Contents contents = bag(offsets).contents();

    assertThat(plain(contents.seen())).isEqualTo(new TreeSet<>(offsets));
    assertThat(plain(contents.seenTwice()))
        .isEqualTo(where(offset -> Collections.frequency(offsets, offset) > 1));
  }

  @Property(seed = "4")
  void setOperationsAgreeWithPlainSets(
      @ForAll("offsets") List<Long> left, @ForAll("offsets") List<Long> right) {
    RangeSet a = bag(left).contents().seen();
    RangeSet b = bag(right).contents().seen();

    check(a.union(b), where(offset -> left.contains(offset) || right.contains(offset)));
    check(a.intersect(b), where(offset -> left.contains(offset) && right.contains(offset)));
    check(a.minus(b), where(offset -> left.contains(offset) && !right.contains(offset)));
    check(a.atOrAbove(20), where(offset -> left.contains(offset) && offset >= 20));
  }

  private static void check(RangeSet actual, Set<Long> expected) {
    assertThat(plain(actual)).isEqualTo(expected);
    assertThat(actual.count()).isEqualTo(expected.size());
    assertThat((long) actual.runs())
        .as("no two runs touch")
        .isEqualTo(expected.stream().filter(offset -> !expected.contains(offset - 1)).count());
  }

  private static Set<Long> where(LongPredicate holds) {
    return LongStream.rangeClosed(0, 40)
        .filter(holds)
        .boxed()
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
