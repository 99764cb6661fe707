package io.riskdiag.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DigestTest {
  private static final Row.Sql FIRST = new Row.Sql("M1", "B1", 30, 5, 0, 9, 0, 4);
  private static final Row.Sql SECOND = new Row.Sql("M2", "B1", 30, 7, 1, 9, 0, 6);

  private static Optional<String> difference(Row... rows) {
    var expected = new Digest();
    Stream.of(FIRST, SECOND).forEach(row -> row.addTo(expected));
    var found = new Digest();
    Stream.of(rows).forEach(row -> row.addTo(found));
    return found.differenceFrom(expected, Output.SQL.facts());
  }

  @Test
  void orderDoesNotMatter() {
    assertThat(difference(SECOND, FIRST)).isEmpty();
  }

  @Test
  void aMissingRepeatedOrWrongRowIsCaught() {
    assertThat(difference(FIRST).orElseThrow()).contains("1 rows instead of 2");
    assertThat(difference(FIRST, SECOND, SECOND).orElseThrow()).contains("3 rows instead of 2");
    assertThat(difference(FIRST, new Row.Sql("M2", "B1", 30, 7, 1, 9, 0, 7)).orElseThrow())
        .contains("wrong values");
  }
}
