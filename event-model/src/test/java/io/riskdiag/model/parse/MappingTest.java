package io.riskdiag.model.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.riskdiag.model.Event;
import io.riskdiag.model.row.DeadLetter;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class MappingTest {
  private static final long AT = 1772352000000L;
  private static final String REST =
      "'merchantId':'M','timestamp':" + AT + ",'batchId':'b','offset':1";
  private static final String ROWS =
      "record=/data/* only./op=c fields.timestamp=/at fields.batchId=/data/*/t,/data/*/n values.status.*=FAILED defaults.channel=pos";

  /** Settings as words, each without its "input.". */
  private static Mapping mapping(String settings) {
    Function<String, Map<String, String>> family =
        prefix ->
            Arrays.stream(settings.split(" ", -1))
                .filter(word -> word.startsWith(prefix))
                .map(word -> word.substring(prefix.length()).split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    return new Mapping(
        family.apply("record").getOrDefault("", ""),
        family.apply("fields."),
        family.apply("defaults."),
        family.apply("values."),
        family.apply("only."));
  }

  private static EventParser parser(String settings) {
    return new EventParser(null, Duration.ofMinutes(10), mapping(settings));
  }

  private static Parsed parse(EventParser parser, String json) {
    byte[] bytes = json.replace('\'', '"').getBytes(UTF_8);
    return parser.parse(bytes, 0, bytes.length, AT);
  }

  static Stream<Arguments> sameAsPlain() {
    return Stream.of(
        arguments(
            "fields.merchantId=/a~1b/0/id",
            "{'a/b':[{'id':'M'},{'id':'N'}],'merchantId':'X','timestamp':"
                + AT
                + ",'batch_id':'b','offset':1}",
            REST),
        arguments(
            "record=/after", "{'before':{'offset':0},'after':{" + REST + "},'offset':7}", REST),
        arguments(
            "fields.batchId=/t,/timestamp",
            "{'t':'a|b'," + REST + "}",
            "'merchantId':'M','timestamp':" + AT + ",'batchId':'a\\\\|b|" + AT + "','offset':1"),
        arguments(
            "defaults.batchId=b defaults.channel=pos",
            "{'merchantId':'M','timestamp':" + AT + ",'offset':1,'channel':'web'}",
            REST + ",'channel':'web'"),
        arguments(
            "values.status.DECLINED=failed",
            "{" + REST + ",'status':' declined'}",
            REST + ",'status':'FAILED'"),
        arguments(
            "fields.status=/ok values.status.false=FAILED",
            "{" + REST + ",'ok':false}",
            REST + ",'status':'FAILED'"),
        arguments("values.status.*=FAILED", "{" + REST + ",'status':'success'}", REST),
        arguments(
            "fields.type=/event values.type.scored=RISK_SCORE fields.batchId=/x,/y",
            "{'event':'scored','score':5," + REST + "}",
            REST + ",'type':'RISK_SCORE','score':5"),
        arguments(
            ROWS,
            "{" + REST + ",'type':'MIGRATION_COMMAND','commandId':1,'action':'HOLD'}",
            REST + ",'type':'MIGRATION_COMMAND','commandId':1,'action':'HOLD'"),
        arguments(
            "fields.merchantId=/mch",
            "{" + REST + ",'type':'RISK_SCORE','score':5}",
            REST + ",'type':'RISK_SCORE','score':5"));
  }

  @ParameterizedTest
  @MethodSource
  void sameAsPlain(String settings, String theirs, String ours) {
    Parsed plain = parse(parser(""), "{" + ours + "}");
    assertThat(plain.event()).isNotNull();
    assertThat(parse(parser(settings), theirs)).isEqualTo(plain);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      value = {
        "values.type.ping=ignore; 'type':'PING'",
        "values.type.*=ignore; 'type':'x'",
        "values.type.TRANSACTION=ignore; 'type':'TRANSACTION'",
        "only./env=live; 'env':'test','type':'TRANSACTION'",
        "only./op=c,r; 'x':1"
      })
  void whatTheMappingLeavesOutIsNoFault(String settings, String members) {
    assertThat(parse(parser(settings), "{" + REST + "," + members + "}")).isEqualTo(Parsed.EMPTY);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "fields.merchantId=/data/mch; merchantId (/data/mch) is missing",
        "fields.batchId=/batchId,/day; batchId (its part /day) is missing",
        "record=/data/*; merchantId (in /data/*) is missing"
      })
  void aFaultSaysWhereTheMappingLooked(String settings, String message) {
    assertThat(parse(parser(settings), "{" + REST + "}").fault().message()).isEqualTo(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "fields.merchant=/a; names no field",
        "fields.offset=a; needs a JSON Pointer",
        "fields.offset=/a,/b; must be one pointer",
        "record=/a/* fields.offset=/b/*/c; the one array of rows",
        "values.status.X=LOST; must be one of SUCCESS, FAILED",
        "values.offset.1=2; must name type, status",
        "fields.batchId=/a fields.batch_id=/b; is set twice"
      })
  void aWrongMappingIsRefused(String settings, String message) {
    assertThatThrownBy(() -> mapping(settings))
        .hasMessageStartingWith("input.")
        .hasMessageContaining(message);
  }

  @Test
  void eachRowCountsOnItsOwnAndTheMessageGetsOneFault() {
    String row = "{'merchantId':'M','t':'T','n':7,";
    Parsed parsed =
        parse(
            parser(ROWS),
            "{'data':["
                + row
                + "'offset':1,'amount':'x'},"
                + row
                + "'status':5},null,"
                + row
                + "'offset':2}],'at':"
                + AT
                + ",'op':'c'}");

    assertThat(List.of(parsed.event(), parsed.further().get(0)))
        .containsExactly(
            new Event.Transaction("M", AT, "T|7", 1, -1, false, Double.NaN, "pos", -1),
            new Event.Transaction("M", AT, "T|7", 2, -1, false, Double.NaN, "pos", -1));
    assertThat(parsed.rejectedRows()).containsExactly(1, 2);
    assertThat(parsed.isAccepted()).isFalse();
    assertThat(parsed.fault().message())
        .isEqualTo("row 1: offset (in /data/*) is missing; 2 more of its 4 rows had a fault");
    assertThat(
            parse(parser(ROWS), "{'data':[" + "{},".repeat(Translator.MAX_ROWS) + "{}]}")
                .fault()
                .reason())
        .isEqualTo(DeadLetter.Reason.TOO_LARGE);
  }

  @Test
  void anEmptyKeyIsNeverTakenForAnother() {
    EventParser parser = parser("fields.amount=/金额 fields.channel=/");
    Parsed plain = parse(parser(""), "{" + REST + ",'channel':5}");
    assertThat(parse(parser, "{'':5," + REST + "}")).isEqualTo(plain);
    parse(parser, "{" + REST + ",'金额':5}");
    assertThat(parse(parser, "{" + REST + ",'':5}")).isEqualTo(plain);
  }

  private static final List<String> KEYS =
      List.of(
          "data",
          "op",
          "at",
          "t",
          "n",
          "type",
          "merchantId",
          "merchant_id",
          "timestamp",
          "batchId",
          "offset",
          "status",
          "amount",
          "score",
          "金额",
          "0",
          "*",
          "");
  private static final List<String> SCALARS =
      List.of(
          "'c'",
          "'M'",
          "1",
          "-1",
          "1.5",
          "1e999",
          "1e-99999999999",
          "" + AT,
          "'2026-03-01T08:00:00Z'",
          "'2026-02-30 25:00'",
          "'TRANSACTION'",
          "'RISK_SCORE'",
          "'FAILED'",
          "true",
          "null",
          "NaN",
          "''",
          "'\\ud800'",
          "'" + "9".repeat(400) + "'");

  /** The system property {@code fuzz} gives the seconds that each try goes on for. */
  @Property(seed = "4", tries = 20)
  void noMappingAndNoMessageCrashesOrHangsOrLeavesATrace(@ForAll long seed) {
    Random random = new Random(seed);
    long until = System.nanoTime() + Long.getLong("fuzz", 0) * 1_000_000_000L;
    int accepted = 0;
    int rounds = 0;
    for (; rounds < 10 || System.nanoTime() < until; rounds++) {
      String settings = rounds % 3 == 0 ? ROWS : rounds % 3 == 1 ? "" : randomSettings(random);
      EventParser worn;
      try {
        worn = parser(settings);
      } catch (IllegalArgumentException refused) {
        assertThat(refused).hasMessageStartingWith("input.");
        continue;
      }
      for (int i = 0; i < 30; i++) {
        byte[] bytes = randomMessage(random);
        Parsed parsed = worn.parse(bytes, 0, bytes.length, AT);
        Parsed fresh = parser(settings).parse(bytes, 0, bytes.length, AT);
        assertThat(
                Arrays.asList(
                    parsed.event(),
                    parsed.further(),
                    parsed.rejectedRows(),
                    parsed.fault() == null))
            .as("%s on %s", settings, new String(bytes, UTF_8))
            .isEqualTo(
                Arrays.asList(
                    fresh.event(), fresh.further(), fresh.rejectedRows(), fresh.fault() == null));
        accepted += parsed.event() == null ? 0 : 1;
      }
    }
    assertThat(accepted).isPositive();
  }

  private static String randomSettings(Random random) {
    Supplier<String> pointer =
        () ->
            Stream.generate(() -> "/" + pick(KEYS, random))
                .limit(random.nextInt(1, 4))
                .collect(Collectors.joining());
    return Stream.of(
            "record=" + pointer.get(),
            "fields.offset=" + pointer.get(),
            "fields.merchantId=" + pointer.get(),
            "fields.batchId=" + pointer.get() + "," + pointer.get(),
            "only." + pointer.get() + "=c",
            "values.type.*=ignore",
            "values.status.1=FAILED",
            "defaults.offset=x",
            "defaults.batchId=b")
        .filter(setting -> random.nextInt(3) == 0)
        .collect(Collectors.joining(" "));
  }

  private static byte[] randomMessage(Random random) {
    String row = "{" + members(random, 2) + REST + ",'t':1,'n':2}";
    String json =
        random.nextBoolean()
            ? row
            : "{"
                + members(random, 0)
                + "'data':["
                + row
                + ","
                + value(random, 1)
                + "],'op':'c','at':"
                + AT
                + "}";
    byte[] bytes = json.replace('\'', '"').getBytes(UTF_8);
    for (int damage = random.nextInt(-4, 3); damage > 0; damage--) {
      bytes[random.nextInt(bytes.length)] =
          random.nextBoolean() ? (byte) random.nextInt() : bytes[random.nextInt(bytes.length)];
    }
    return random.nextInt(10) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes;
  }

  private static String members(Random random, int depth) {
    return Stream.generate(() -> "'" + pick(KEYS, random) + "':" + value(random, depth + 1) + ",")
        .limit(random.nextInt(3))
        .collect(Collectors.joining());
  }

  private static String value(Random random, int depth) {
    return switch (depth > 4 ? 2 : random.nextInt(5)) {
      case 0 -> "{" + members(random, depth) + "'z':0}";
      case 1 -> "[" + value(random, depth + 1) + "," + value(random, depth + 1) + "]";
      default -> pick(SCALARS, random);
    };
  }

  private static String pick(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
