package io.riskdiag.model.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.riskdiag.model.Event;
import io.riskdiag.model.Event.Transaction;
import io.riskdiag.model.Instruction;
import io.riskdiag.model.row.DeadLetter.Reason;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class EventParserTest {
  private static final long AT = 1772352000000L;
  private static final Transaction CLEAN =
      new Transaction("7", AT, "12", 12, Event.ABSENT, true, Double.NaN, null, Event.ABSENT);

  private final EventParser parser = new EventParser(null, Duration.ofMinutes(10), Mapping.NONE);

  /** Apostrophes stand for quotes. */
  private Parsed parse(String json) {
    return parse(parser, json);
  }

  private static Parsed parse(EventParser parser, String json) {
    byte[] bytes = ("}" + json.replace('\'', '"') + "{").getBytes(UTF_8);
    return parser.parse(bytes, 1, bytes.length - 2, AT);
  }

  private static String transaction(String more) {
    return "{'merchantId':'7','timestamp':" + AT + ",'batchId':'12','offset':12" + more + "}";
  }

  private static String at(String timestamp) {
    return "{'merchantId':'7','timestamp':" + timestamp + ",'batchId':'12','offset':12}";
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'merchantId':'7','timestamp':1772352000000,'batchId':'12','offset':12,'status':'FAILED'}",
        "{'merchant_id':'7','TIMESTAMP':1772352000000,'Batch_Id':'12','Offset':12,'STATUS':'failed','type':' Transaction '}",
        "{'MERCHANTID':7,'timestamp':'1772352000000','batchid':12.0,'offset':'12','status':'FAILED'}",
        "{'merchantId':' 7\u00a0','timestamp':1.772352e12,'batchId':'12\\t','offset':12.0,'status':'FAILED'}",
        "{'merchantId':'7','timestamp':1772352000,'batchId':'12','offset':' 12.0 ','status':'FAILED','amount':null,'channel':'','type':''}",
        "\uFEFF {'merchantId':'7','timestamp':1772352000000,'batchId':'12','offset':12,'status':'FAILED'} \r\n",
        "{'x':{'offset':[1,{}]},'_offset':3,'score':'n/a','merchantId':'7','timestamp':1772352000000,'batchId':'12','offset':12,'status':'FAILED'}",
        "{'merchantId':'7','merchant_id':7,'batch_id':null,'timestamp':1772352000000,'batchId':'12','offset':12,'status':'FAILED'}"
      })
  void producersSpellingsMeanTheCleanOne(String json) {
    assertThat(parse(json)).isEqualTo(new Parsed(CLEAN, null));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1772352000.123",
        "1772352000.1239",
        "1772352000123",
        "1772352000123.9",
        "1772352000123999",
        "1772352000123999999",
        "'1772352000.123'",
        "'2026-03-01T08:00:00.123Z'",
        "'2026-03-01t08:00:00.123456789z'",
        "'2026-03-01 16:00:00.123+08:00'",
        "'2026-03-01T16:00:00.123+0800'",
        "'2026-03-01 03:00:00.123-05'",
        "'2026-03-01 13:30:00.123 +0530'",
        "'2026-03-01T08:00:00,123Z'",
        "'2026-03-01 08:00:00.123 UTC'",
        "'2026-03-01T16:00:00.123+08:00[Asia/Shanghai]'"
      })
  void timestampsAreToldApartByTheirForm(String timestamp) {
    assertThat(parse(at(timestamp)).event().timestampMs()).isEqualTo(AT + 123);
  }

  @Property(seed = "1", tries = 300)
  void anIsoTimeIsTheInstantItNames(
      @ForAll @Size(max = 6) List<@LongRange(min = -100_000, max = 0) Long> offsetsMs,
      @ForAll @IntRange(min = -2, max = 2) int zone) {
    for (long offsetMs : offsetsMs) {
      String text =
          Instant.ofEpochMilli(AT + offsetMs)
              .atOffset(ZoneOffset.ofTotalSeconds(zone * 19_800))
              .toString();
      assertThat(parse(at("'" + text + "'")).event().timestampMs()).isEqualTo(AT + offsetMs);
    }
  }

  @Test
  void aTimeWithNoZoneIsReadInTheSetOne() {
    EventParser shanghai = new EventParser(ZoneId.of("Asia/Shanghai"), Duration.ZERO, Mapping.NONE);
    assertThat(parse(shanghai, at("'2026-03-01 16:00:00'")).event().timestampMs()).isEqualTo(AT);
  }

  static Stream<Arguments> rejected() {
    return Stream.of(
        arguments("not json", Reason.MALFORMED_JSON, "not valid JSON"),
        arguments("{'merchantId':'7'", Reason.MALFORMED_JSON, "end-of-input"),
        arguments("{'merchantId':'7", Reason.MALFORMED_JSON, "end-of-input"),
        arguments("[1]", Reason.MALFORMED_JSON, "not a JSON object"),
        arguments("42", Reason.MALFORMED_JSON, "not a JSON object"),
        arguments(transaction("") + transaction(""), Reason.MALFORMED_JSON, "more follows"),
        arguments(transaction("") + ",", Reason.MALFORMED_JSON, "JSON"),
        arguments("{}", Reason.MISSING_FIELD, "merchantId"),
        arguments("{'merchantId':' ','timestamp':1}", Reason.MISSING_FIELD, "merchantId"),
        arguments("{'merchantId':'7','timestamp':1,'batchId':'b'}", Reason.MISSING_FIELD, "offset"),
        arguments(
            "{'merchantId':'7','timestamp':1,'batchId':'b','offset':-1}",
            Reason.INVALID_FIELD,
            "offset"),
        arguments(
            "{'merchantId':'7','timestamp':1,'batchId':'b','offset':1.5}",
            Reason.INVALID_FIELD,
            "offset"),
        arguments(
            "{'merchantId':'7','timestamp':1,'batchId':'b','offset':9007199254740992}",
            Reason.INVALID_FIELD,
            "offset"),
        arguments(
            "{'merchantId':'7','timestamp':1,'batchId':'b','offset':1e999999999}",
            Reason.INVALID_FIELD,
            "offset"),
        arguments(
            "{'merchantId':'7','timestamp':1,'batchId':true,'offset':1}",
            Reason.INVALID_FIELD,
            "batchId"),
        arguments(
            "{'merchantId':'" + "x".repeat(257) + "','timestamp':1}",
            Reason.INVALID_FIELD,
            "256 characters"),
        arguments("{'merchantId':'\\ud800','timestamp':1}", Reason.INVALID_FIELD, "Unicode"),
        arguments(
            transaction(",'merchant_id':'8'"), Reason.INVALID_FIELD, "merchantId is given twice"),
        arguments(
            transaction(",'type':'REFUND'"),
            Reason.INVALID_FIELD,
            "type must be one of TRANSACTION"),
        arguments(at("'2026-03-01 08:00:00'"), Reason.INVALID_FIELD, "input.timezone"),
        arguments(at("'2026-02-30T08:00:00Z'"), Reason.INVALID_FIELD, "timestamp"),
        arguments(at("'01/03/2026 08:00'"), Reason.INVALID_FIELD, "timestamp"),
        arguments(at("-5"), Reason.INVALID_FIELD, "before 1970"),
        arguments(at(Long.toString(AT + 600_001)), Reason.FUTURE_TIMESTAMP, "input.max-clock-skew"),
        arguments(at("1e30"), Reason.FUTURE_TIMESTAMP, "timestamp"),
        arguments(
            transaction(",'type':'BATCH_CLOSE','firstOffset':5,'lastOffset':4"),
            Reason.INVALID_FIELD,
            "lastOffset"),
        arguments(transaction(",'type':'RISK_SCORE','score':100.5"), Reason.INVALID_FIELD, "score"),
        arguments(
            transaction(",'type':'MIGRATION_COMMAND','commandId':1,'action':'MIGRATE'"),
            Reason.MISSING_FIELD,
            "toTier"),
        arguments(
            transaction(",'x':" + "[".repeat(100) + "]".repeat(100)), Reason.TOO_LARGE, "nested"),
        arguments(transaction(",'x':'" + "x".repeat(1 << 20) + "'"), Reason.TOO_LARGE, "1 MiB"));
  }

  @ParameterizedTest(name = "{index}: {1} {2}")
  @MethodSource("rejected")
  void aBadMessageNamesItsCauseAndSpoilsNoOther(String json, Reason reason, String cause) {
    Parsed parsed = parse(json);

    assertThat(parsed.event()).isNull();
    assertThat(parsed.fault().reason()).isEqualTo(reason);
    assertThat(parsed.fault().message())
        .contains(cause)
        .doesNotContain("Source:")
        .hasSizeLessThan(400);
    assertThat(parse(transaction(",'status':'FAILED'"))).isEqualTo(new Parsed(CLEAN, null));
  }

  @Test
  void whatIsJustWithinTheLimitsIsAccepted() {
    assertThat(parse(transaction(",'x':" + "[".repeat(99) + "]".repeat(99))).fault()).isNull();
    assertThat(parse(at(Long.toString(AT + 600_000))).fault()).isNull();
    assertThat(
            parse(
                    transaction(
                        ",'channel':'" + "😀".repeat(256) + "','expectedOffset':9007199254740991"))
                .fault())
        .isNull();
  }

  @Test
  void aTransactionCountsWithoutItsFaultyOptionalFields() {
    Parsed parsed =
        parse(
            transaction(
                ",'status':'FAILED','amount':NaN,'latencyMs':-3,'channel':{'a':1},'expectedOffset':'soon'"));

    assertThat(parsed.event()).isEqualTo(CLEAN);
    assertThat(parsed.fault().message())
        .contains("amount", "latencyMs", "channel", "expectedOffset");
  }

  @Test
  void theLongestDecisionIdCanBeAnswered() {
    String id = "m".repeat(256) + ":cmd:" + "c".repeat(256);
    assertThat(
            parse(
                    transaction(
                        ",'type':'migration_result','outcome':'succeeded','decisionId':'"
                            + id
                            + "'"))
                .event())
        .isEqualTo(
            new Instruction.MigrationResult("7", AT, id, Instruction.Outcome.SUCCEEDED, null));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " \t\r", "\uFEFF"})
  void anEmptyMessageIsNeitherEventNorFault(String blank) {
    assertThat(parse(blank)).isEqualTo(Parsed.EMPTY);
  }

  @Property(seed = "2", tries = 3000)
  void damagedBytesReadAsTheyWouldOnANewParser(@ForAll long seed) {
    Random random = new Random(seed);
    byte[] whole =
        transaction(",'amount':1.5,'channel':'pös','x':[{'y':null}]")
            .replace('\'', '"')
            .getBytes(UTF_8);
    for (int round = 0; round < 3; round++) {
      byte[] bytes = whole.clone();
      for (int damage = random.nextInt(3); damage > 0; damage--) {
        bytes[random.nextInt(bytes.length)] =
            (byte) (random.nextBoolean() ? random.nextInt() : whole[random.nextInt(whole.length)]);
      }
      int length = random.nextInt(4) == 0 ? 1 + random.nextInt(bytes.length) : bytes.length;

      Parsed parsed = parser.parse(bytes, 0, length, AT);

      Parsed fresh =
          new EventParser(null, Duration.ofMinutes(10), Mapping.NONE).parse(bytes, 0, length, AT);
      assertThat(parsed.event()).isEqualTo(fresh.event());
      assertThat(parsed.fault() == null).isEqualTo(fresh.fault() == null);
    }
  }
}
