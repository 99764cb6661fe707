package io.riskdiag.core.settings;

import static io.riskdiag.core.settings.ValueType.DURATION_OR_ZERO;
import static io.riskdiag.core.settings.ValueType.POSITIVE_DURATION;
import static io.riskdiag.core.settings.ValueType.RATIO;
import static io.riskdiag.core.settings.ValueType.TOPIC;
import static io.riskdiag.core.settings.ValueType.atLeast;
import static io.riskdiag.core.settings.ValueType.matching;
import static io.riskdiag.core.settings.ValueType.number;
import static io.riskdiag.core.settings.ValueType.oneOf;
import static io.riskdiag.core.settings.ValueType.whole;
import static java.util.Objects.requireNonNull;

import io.riskdiag.core.migration.MigrationRules;
import io.riskdiag.core.slide.Latencies;
import io.riskdiag.core.slide.Numbering;
import io.riskdiag.model.row.RowKind;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Declares every setting, once. A test holds the reference page against this list. */
public final class Keys {
  private static final List<Setting<?>> ALL = new ArrayList<>();
  private static final ValueType<String> SERVERS =
      matching(
          "host:port, or several joined by commas",
          "[^\\s,@]+:\\d{1,5}(\\s*,\\s*[^\\s,@]+:\\d{1,5})*");

  public static final Setting<String> JOB_NAME =
      declare(
          "job.name",
          "riskdiag",
          matching(
              "up to 100 letters, digits, '.', '_' and '-', starting with a letter or digit",
              "[A-Za-z0-9][\\w.-]{0,99}"),
          "Names the job, its consumer group, its transactions and its default checkpoint folder. Two deployments on one Kafka cluster need two names.");
  public static final Setting<String> BOOTSTRAP_SERVERS =
      declare(
          "kafka.bootstrap-servers",
          "127.0.0.1:9092",
          SERVERS,
          "The Kafka cluster of the output and, by default, of the input.");
  public static final Setting<Duration> TRANSACTION_TIMEOUT =
      declare(
          "kafka.transaction-timeout",
          "15min",
          POSITIVE_DURATION.where(
              "a duration from 1s to 24d",
              value ->
                  value.toSeconds() >= 1
                      && value.toDays() <= 24
                      && value.toMillis() <= Integer.MAX_VALUE),
          "How long output may wait for its commit. At most the broker's `transaction.max.timeout.ms`.");
  public static final Setting<SourceType> SOURCE_TYPE =
      declare(
          "source.type",
          "kafka",
          oneOf(SourceType.class),
          "The broker of the input: `kafka` or `pulsar`. Output always goes to Kafka.");
  public static final Setting<List<String>> SOURCE_TOPICS =
      declare(
          "source.topic",
          "merchant_risk_topic",
          ValueType.listOf(
              matching("a topic name", "(persistent://[^\\s/]+/[^\\s/]+/)?[\\w.-]{1,249}")),
          "The topic of input events, or several joined by commas.");
  public static final Setting<Start> SOURCE_START =
      declare(
          "source.start",
          "earliest",
          new ValueType<Start>(
              "earliest, latest or a time such as 2026-03-01T08:00:00Z", Start::parse),
          "Where a job with no snapshot begins: `earliest`, `latest`, or a time such as `2026-03-01T08:00:00Z`.");
  public static final Setting<Optional<String>> SOURCE_SERVERS =
      declare(
          "source.kafka.bootstrap-servers",
          "",
          SERVERS.optional(),
          "The Kafka cluster of the input, if it is another than that of the output.");
  public static final Setting<String> PULSAR_URL =
      declare(
          "pulsar.service-url",
          "pulsar://127.0.0.1:6650",
          matching(
              "a URL such as pulsar://host:6650 or pulsar+ssl://host:6651",
              "pulsar(\\+ssl)?://[^\\s@]+"),
          "The Pulsar cluster of the input.");
  public static final Setting<Optional<String>> PULSAR_ADMIN_URL =
      declare(
          "pulsar.admin-url",
          "",
          matching("a URL such as https://host:8443", "https?://[^\\s@]+").optional(),
          "Its admin API, where `doctor` checks the retention. The job does not use it.");
  public static final Setting<Duration> MAX_DRIFT =
      declare(
          "source.max-drift",
          "30min",
          POSITIVE_DURATION,
          "A partition that is read this far ahead of the job's clock pauses after 100,000 more events.");
  public static final Setting<Duration> IDLE_TIMEOUT =
      declare(
          "source.idle-timeout",
          "1min",
          POSITIVE_DURATION,
          "A partition that is read to its end and silent this long no longer holds the clock back.");

  private static final Map<RowKind, Setting<String>> TOPICS = new EnumMap<>(RowKind.class);

  static {
    for (RowKind kind : RowKind.values()) {
      String suffix =
          kind == RowKind.DIAGNOSES ? "diagnosis" : kind.name().toLowerCase(Locale.ROOT);
      TOPICS.put(
          kind,
          declare(
              "topics." + kind.label(),
              "merchant_risk_" + suffix,
              TOPIC,
              "The topic for the rows of `" + kind.fileName() + "`."));
    }
  }

  public static final Setting<String> RULES_TOPIC =
      declare(
          "topics.rules",
          "merchant_risk_rules",
          TOPIC,
          "The topic of [rule changes](rules.md), on the output's cluster.");

  public static final Setting<Optional<ZoneId>> TIMEZONE =
      declare(
          "input.timezone",
          "",
          new ValueType<Optional<ZoneId>>(
              "a time zone, such as Asia/Shanghai or +08:00",
              text -> text.isEmpty() ? Optional.empty() : Optional.of(ZoneId.of(text))),
          "The zone of timestamps that name none. Without it they are rejected.");
  public static final Setting<String> INPUT_RECORD =
      declare(
          "input.record",
          "",
          matching("a JSON Pointer such as /after", "(/.*)?"),
          "The object within a message that holds the fields, as a JSON Pointer. See [Mapping](mapping.md).");
  public static final Setting<Duration> MAX_CLOCK_SKEW =
      declare(
          "input.max-clock-skew",
          "10min",
          DURATION_OR_ZERO,
          "An event further ahead of the broker's timestamp or the wall clock is rejected.");

  public static final Setting<Duration> WINDOW_SIZE =
      declare("window.size", "5min", POSITIVE_DURATION, "The length of a window, in whole slides.");
  public static final Setting<Duration> WINDOW_SLIDE =
      declare(
          "window.slide",
          "30s",
          POSITIVE_DURATION.where(
              "a duration of whole seconds, such as 30s", value -> value.toMillis() % 1000 == 0),
          "How often a window is evaluated, in whole seconds.");
  public static final Setting<Duration> OUT_OF_ORDERNESS =
      declare(
          "window.out-of-orderness",
          "10s",
          DURATION_OR_ZERO,
          "How long a stream's slide waits for stragglers. Later ones count in the next slide.");

  public static final Setting<Numbering> NUMBERING =
      declare(
          "offsets.numbering",
          "per-batch",
          oneOf(Numbering.class),
          "`per-batch`, or `continuous` when offsets run on across batches.");
  public static final Setting<Duration> GRACE =
      declare(
          "offsets.grace",
          "3min",
          POSITIVE_DURATION,
          "How long a gap may stay open before it counts against the merchant, in whole slides.");
  public static final Setting<Long> MAX_JUMP =
      declare("offsets.max-jump", "1000000", atLeast(0), "A wider hole is a jump, not loss.");
  public static final Setting<Long> MAX_HOLES =
      declare(
          "offsets.max-holes",
          "10000",
          whole(1, 100_000_000),
          "Past this many holes a ledger lets its lowest go.");
  public static final Setting<Long> MAX_LEDGERS =
      declare(
          "offsets.max-ledgers",
          "10000",
          whole(1, 100_000_000),
          "Past this many ledgers a merchant's least recently touched one is reported and forgotten.");
  public static final Setting<Duration> OFFSETS_RETENTION =
      declare(
          "offsets.retention",
          "12h",
          POSITIVE_DURATION,
          "How long a ledger is kept after its last event.");
  public static final Setting<Duration> STATE_RETENTION =
      declare(
          "state.retention",
          "24h",
          POSITIVE_DURATION,
          "How long a merchant's newest transactions are kept after the last one.");
  public static final Setting<Duration> SESSION_GAP =
      declare(
          "session.gap",
          "15min",
          POSITIVE_DURATION,
          "The pause that ends an activity session. At least one slide.");

  public static final Setting<Long> GAP_MIN_COUNT =
      declare(
          "rules.gap.min-count",
          "3",
          atLeast(1),
          "The fewest overdue offsets of a critical `GAP`.");
  public static final Setting<Double> GAP_RATIO =
      declare(
          "rules.gap.ratio", "0.02", RATIO, "Their least share of received and overdue offsets.");
  public static final Setting<Long> DUPLICATE_MIN_COUNT =
      declare(
          "rules.duplicate.min-count",
          "10",
          atLeast(1),
          "The fewest duplicates of a critical `DUPLICATE`.");
  public static final Setting<Double> DUPLICATE_RATIO =
      declare("rules.duplicate.ratio", "0.2", RATIO, "Their least share of records.");
  public static final Setting<Long> REWIND_MIN_RUN =
      declare(
          "rules.rewind.min-run",
          "10",
          atLeast(1),
          "The shortest run of repeated offsets that is a `REWIND`.");
  public static final Setting<Long> OVERRUN_MIN_COUNT =
      declare(
          "rules.overrun.min-count",
          "10",
          atLeast(1),
          "The fewest offsets of a critical `OVERRUN`.");
  public static final Setting<Double> OVERRUN_RATIO =
      declare("rules.overrun.ratio", "0.01", RATIO, "Their least share of records.");
  public static final Setting<Long> LAG_MIN_GROWTH =
      declare(
          "rules.lag.min-growth",
          "100",
          atLeast(0),
          "The least growth of lag over a window that is a `LAG`.");
  public static final Setting<Duration> STALL_AFTER =
      declare(
          "rules.stall.after",
          "2min",
          DURATION_OR_ZERO,
          "How long a ledger with lag waits before it is a `STALL`.");
  public static final Setting<Long> STALL_CRITICAL =
      declare(
          "rules.stall.critical",
          "10",
          atLeast(1),
          "The fewest stuck offsets of a critical `STALL`.");
  public static final Setting<Long> FAILURE_MIN_COUNT =
      declare(
          "rules.failure-rate.min-count",
          "20",
          atLeast(1),
          "The fewest failed records of a `FAILURE_RATE`.");
  public static final Setting<Double> FAILURE_RATIO =
      declare("rules.failure-rate.ratio", "0.5", RATIO, "Their least share of records.");
  public static final Setting<Long> FAILURE_MIN_RUN =
      declare(
          "rules.failure-run.min-run",
          "5",
          atLeast(1),
          "The shortest run of failed offsets that is a `FAILURE_RUN`.");
  public static final Setting<Long> LATENCY_SLOW_MS =
      declare(
          "rules.latency.slow-ms",
          "5000",
          atLeast(0)
              .where(
                  "one of the bucket bounds " + Latencies.boundsMs(),
                  Latencies.boundsMs()::contains),
          "A record that took longer is slow. One of the latency buckets' bounds.");
  public static final Setting<Long> LATENCY_MIN_COUNT =
      declare(
          "rules.latency.min-count", "20", atLeast(1), "The fewest slow records of a `LATENCY`.");
  public static final Setting<Double> LATENCY_RATIO =
      declare(
          "rules.latency.ratio",
          "0.5",
          RATIO,
          "Their least share of the records that have a latency.");
  public static final Setting<Double> SCORE_WARNING =
      declare(
          "rules.risk-score.warning",
          "60",
          number(101),
          "The lowest score that warns. 101 turns it off.");
  public static final Setting<Double> SCORE_CRITICAL =
      declare(
          "rules.risk-score.critical",
          "80",
          number(101),
          "The lowest score that is critical. 101 turns it off.");

  public static final Setting<Long> FLEET_BUSY_RECORDS =
      declare(
          "fleet.busy-records",
          "100",
          atLeast(0),
          "The fewest records in a busy merchant's window.");
  public static final Setting<Long> FLEET_MIN_AFFECTED =
      declare(
          "fleet.min-affected",
          "3",
          atLeast(1),
          "The fewest affected, or stalled, merchants of an incident.");
  public static final Setting<Double> FLEET_RATIO =
      declare(
          "fleet.ratio", "0.4", RATIO, "The affected merchants' least share of the judged ones.");
  public static final Setting<Double> FLEET_STALLED_RATIO =
      declare("fleet.stalled-ratio", "0.01", RATIO, "The stalled merchants' least share of all.");

  public static final Setting<MigrationRules.Confirmation> CONFIRMATION =
      declare(
          "migration.confirmation",
          "required",
          oneOf(MigrationRules.Confirmation.class),
          "`required`, or `none` to write each decision once, as `MIGRATED`.");
  public static final Setting<Duration> CONFIRM_TIMEOUT =
      declare(
          "migration.confirm-timeout",
          "10min",
          POSITIVE_DURATION,
          "How long a decision waits for its result.");
  public static final Setting<Long> STRIKES =
      declare("migration.strikes", "3", atLeast(1), "The strikes that move a merchant up.");
  public static final Setting<Duration> STRIKE_INTERVAL =
      declare(
          "migration.strike-interval",
          "10min",
          POSITIVE_DURATION,
          "The least time from a strike, or a decision's last change, to the next strike.");
  public static final Setting<Duration> RECOVERY =
      declare(
          "migration.recovery",
          "2h",
          POSITIVE_DURATION,
          "The time with no critical diagnosis that moves a merchant down, and the time after which strikes lapse.");
  public static final Setting<Long> FLAPPING_COUNT =
      declare(
          "migration.flapping.count",
          "3",
          atLeast(1),
          "This many automatic moves up within the period keep a merchant up.");
  public static final Setting<Duration> FLAPPING_PERIOD =
      declare("migration.flapping.period", "24h", DURATION_OR_ZERO, "That period.");
  public static final Setting<Long> HISTORY =
      declare(
          "migration.history", "20", whole(1, 10_000), "The decisions that are kept per merchant.");

  private Keys() {}

  public static List<Setting<?>> all() {
    return List.copyOf(ALL);
  }

  public static Setting<String> topic(RowKind kind) {
    return requireNonNull(TOPICS.get(kind));
  }

  private static <T> Setting<T> declare(
      String key, String defaultText, ValueType<T> type, String description) {
    Setting<T> setting = new Setting<>(key, defaultText, type, description);
    ALL.add(setting);
    return setting;
  }
}
