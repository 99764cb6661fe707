package io.riskdiag.console.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.JobTopics;
import io.riskdiag.job.KafkaCluster;
import io.riskdiag.model.json.RowReader;
import io.riskdiag.model.row.BatchReport;
import io.riskdiag.model.row.Diagnosis;
import io.riskdiag.model.row.FleetRow;
import io.riskdiag.model.row.Row;
import io.riskdiag.model.row.RowKind;
import io.riskdiag.model.row.Standing;
import io.riskdiag.sinks.TopicReader;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * The job's output topics. A day of diagnoses can be hundreds of gigabytes, so those are never read
 * from the start: every question goes back from an end, by a bounded number of rows.
 */
public final class TopicRows implements RowStore {
  private static final int FLEET_ROWS = 2880;
  private static final int REPORTS_SEARCHED = 500_000;
  private static final int DIAGNOSES_SEARCHED = 500_000;
  private static final int BACKFILLED_DIAGNOSES = 2_000_000;
  private static final int BACKFILLED_REPORTS = 1_000_000;
  private static final int BACKFILLED_LETTERS = 100_000;

  private final Settings settings;

  /** By slide end: when the standing that {@link #each} last gave for it was written. */
  private final Map<Instant, Long> standingWrittenMs = new HashMap<>();

  /** Fails within seconds if no broker answers. */
  public TopicRows(Settings settings) throws InterruptedException {
    this.settings = settings;
    try (KafkaCluster kafka = KafkaCluster.output(settings)) {
      kafka.id();
    }
  }

  @Override
  public void each(RowKind kind, @Nullable String merchantId, Consumer<Row> out) {
    byte[] key = merchantId == null ? null : merchantId.getBytes(UTF_8);
    try (TopicReader reader = JobTopics.reader(settings, kind)) {
      reader.toEnd(
          record -> {
            if (key == null || Arrays.equals(key, record.key())) {
              Row row = RowReader.read(kind.type(), record.value());
              if (key != null && row instanceof Standing standing) {
                standingWrittenMs.put(standing.updatedAt(), record.timestamp());
              }
              out.accept(row);
            }
          });
    }
  }

  @Override
  public boolean recentReports(String merchantId, Consumer<BatchReport> out) {
    byte[] key = merchantId.getBytes(UTF_8);
    try (TopicReader reader = JobTopics.reader(settings, RowKind.BATCHES)) {
      boolean whole = reader.onlyPartitionOf(key).newest(REPORTS_SEARCHED).isAtStart();
      reader.toEnd(
          record -> {
            if (Arrays.equals(key, record.key())) {
              out.accept(RowReader.read(BatchReport.class, record.value()));
            }
          });
      return whole;
    }
  }

  /** A diagnosis is written shortly before the standing that it changes. */
  @Override
  public Collection<Diagnosis> diagnoses(String merchantId, Set<Instant> windowEnds) {
    byte[] key = merchantId.getBytes(UTF_8);
    Map<Instant, Diagnosis> found = new TreeMap<>();
    try (TopicReader reader = JobTopics.reader(settings, RowKind.DIAGNOSES)) {
      reader.onlyPartitionOf(key);
      BiConsumer<Long, Predicate<Instant>> search =
          (beforeMs, wanted) ->
              reader.searchBack(
                  beforeMs,
                  DIAGNOSES_SEARCHED,
                  record -> {
                    if (!Arrays.equals(key, record.key())) {
                      return false;
                    }
                    Diagnosis diagnosis = RowReader.read(Diagnosis.class, record.value());
                    found.put(diagnosis.windowEnd(), diagnosis);
                    return wanted.test(diagnosis.windowEnd());
                  });
      search.accept(Long.MAX_VALUE, any -> true);
      for (Instant end : windowEnds) {
        if (!found.containsKey(end) && standingWrittenMs.containsKey(end)) {
          // A second more, for a producer on a machine whose clock is a little ahead.
          search.accept(standingWrittenMs.get(end) + 1000, at -> !at.isAfter(end));
        }
      }
    }
    return found.values();
  }

  @Override
  public Optional<FleetRow> newestFleetRow() {
    Deque<FleetRow> found = new ArrayDeque<>();
    try (TopicReader reader = JobTopics.reader(settings, RowKind.FLEET)) {
      reader
          .onlyPartitionOf(FleetRow.KEY.getBytes(UTF_8))
          .searchBack(
              Long.MAX_VALUE,
              REPORTS_SEARCHED,
              record -> found.add(RowReader.read(FleetRow.class, record.value())));
    }
    return Optional.ofNullable(found.peekLast());
  }

  @Override
  public void present(Consumer<Row> out) {
    long merchants = newestFleetRow().map(FleetRow::merchants).orElse(0L);
    // Commit markers take offsets too, and partitions are uneven.
    newest(RowKind.FLEET, 2 * FLEET_ROWS, out);
    each(RowKind.STANDINGS, null, out);
    each(RowKind.DECISIONS, null, out);
    newest(RowKind.DIAGNOSES, merchants + merchants / 4 + 10_000, out);
  }

  /** Gives the recent past, which overlaps what {@link #present} gave. */
  public void backfill(Consumer<Row> out) {
    newest(RowKind.BATCHES, BACKFILLED_REPORTS, out);
    newest(RowKind.DIAGNOSES, BACKFILLED_DIAGNOSES, out);
  }

  private void newest(RowKind kind, long rows, Consumer<Row> out) {
    try (TopicReader reader = JobTopics.reader(settings, kind)) {
      reader.newest(rows).toEnd(record -> out.accept(RowReader.read(kind.type(), record.value())));
    }
  }

  /** Follows some topics from their present end; dead letters, from somewhat before it. */
  public Follower follow(RowKind... kinds) {
    return new Follower(kinds);
  }

  /** Reads rows as they are committed. */
  public final class Follower implements AutoCloseable {
    private final Map<String, RowKind> kinds = new HashMap<>();
    private final TopicReader reader;

    private Follower(RowKind... wanted) {
      Arrays.stream(wanted).forEach(kind -> kinds.put(settings.get(Keys.topic(kind)), kind));
      reader =
          JobTopics.reader(settings, wanted)
              .newest(0)
              .rewind(settings.get(Keys.topic(RowKind.DEAD_LETTERS)), BACKFILLED_LETTERS);
    }

    public Follower since(Instant writtenAt) {
      reader.since(writtenAt.toEpochMilli());
      return this;
    }

    public void poll(Duration wait, Consumer<Row> out) {
      reader.poll(wait, record -> out.accept(row(record)));
    }

    public void toEnd(Consumer<Row> out) {
      reader.toEnd(record -> out.accept(row(record)));
    }

    private Row row(ConsumerRecord<byte[], byte[]> record) {
      return RowReader.read(requireNonNull(kinds.get(record.topic())).type(), record.value());
    }

    @Override
    public void close() {
      reader.close();
    }
  }
}
