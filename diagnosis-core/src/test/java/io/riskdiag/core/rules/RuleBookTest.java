package io.riskdiag.core.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.riskdiag.core.Slides;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.model.RuleChange;
import io.riskdiag.model.parse.RuleParser;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleBookTest {
  private static final Settings SETTINGS = Settings.of(Map.of("migration.strikes", "9"));
  private static final long SLIDE = 30_000;

  private static RuleParser.Result read(String json) {
    return new RuleReader(SETTINGS).read(json.replace('\'', '"').getBytes(UTF_8));
  }

  @Property(seed = "1", tries = 200)
  void aMerchantsLatestChangeLiesOnTheFleetsLatest(@ForAll long seed) {
    Random random = new Random(seed);
    RuleBook book = new RuleBook(SETTINGS);
    List<RuleChange> changes = new ArrayList<>();
    for (int i = 1; i <= 6; i++) {
      RuleChange change =
          new RuleChange(
              "r" + i,
              Instant.ofEpochSecond(10L * random.nextInt(30)),
              random.nextBoolean() ? null : "M",
              new TreeMap<>(random.nextBoolean() ? Map.of() : Map.of("migration.strikes", "" + i)));
      changes.add(book.add(change, Slides.NEVER));
    }
    changes.sort(Comparator.comparing(RuleChange::effectiveAt));
    for (long end = 0; end <= 11 * SLIDE; end += SLIDE) {
      long now = end;
      List<RuleChange> layers =
          Stream.of(null, "M")
              .flatMap(
                  owner ->
                      changes.stream()
                          .filter(
                              change ->
                                  Objects.equals(change.merchantId(), owner)
                                      && change.effectiveAt().toEpochMilli() <= now)
                          .reduce((older, newer) -> newer)
                          .stream())
              .toList();
      String strikes =
          layers.stream()
              .map(change -> change.settings().get("migration.strikes"))
              .filter(Objects::nonNull)
              .reduce("9", (below, above) -> above);

      assertThat(book.at("M", now).migration().strikes()).hasToString(strikes);
      assertThat(book.at("M", now).diagnosis().version())
          .isEqualTo(layers.isEmpty() ? null : layers.get(layers.size() - 1).version());
      if (random.nextBoolean()) {
        List<RuleChange> stored = book.keepFrom(now);
        book = new RuleBook(SETTINGS);
        for (RuleChange change : stored) {
          book.add(change, Slides.NEVER);
        }
      }
    }
  }

  @Test
  void aChangeFromThePastAppliesFromTheNextSlideEnd() {
    RuleBook book = new RuleBook(SETTINGS);
    book.add(
        read("{'Version':7,'effective_at':'1970-01-01 00:00:00Z','merchantId':null,'settings':{'migration':{'strikes':2}}}")
            .change(),
        5 * SLIDE);
    assertThat(book.at("M", 5 * SLIDE).migration().strikes()).isEqualTo(9);
    assertThat(book.nextChange("M", 0)).isEqualTo(6 * SLIDE);
    assertThat(book.at("M", 6 * SLIDE).migration().strikes()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      value = {
        "'settings':{'rules.gap.ratio':2}; rules.gap.ratio must be a number from 0 to 1",
        "'settings':{'rules.gap.ratios':1}; the nearest is rules.gap.ratio",
        "'settings':{'window.size':'1min'}; cannot change while the job runs",
        "'merchantId':'M','settings':{'fleet.ratio':1}; cannot be set for one merchant",
        "'merchant':'M','settings':{}; no other field",
        "'merchantId':[],'settings':{}; merchantId must be a string",
        "'settings':null; settings must be an object",
        "'settings':{; not one JSON object"
      })
  void anInvalidChangeIsAFault(String members, String message) {
    RuleParser.Result result = read("{'version':'r1','effectiveAt':0," + members + "}");
    assertThat(result.change()).isNull();
    assertThat(result.fault().message()).contains(message);
  }
}
