package io.riskdiag.job.source.kafka;

import static java.util.Objects.requireNonNull;

import io.riskdiag.core.Words;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.core.settings.Start;
import io.riskdiag.job.Failure;
import io.riskdiag.job.KafkaCluster;
import io.riskdiag.job.source.stream.Bookmark;
import io.riskdiag.job.source.stream.InputBroker;
import io.riskdiag.job.source.stream.Position;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.jspecify.annotations.Nullable;

/** The Kafka cluster of the input. Not thread-safe. */
final class KafkaBroker implements InputBroker {
  private static final Duration ANSWER_WITHIN = Duration.ofSeconds(5);
  private static final Duration POLL = Duration.ofMillis(50);
  private static final int POLLS = 20;

  private final Settings settings;
  private final KafkaCluster cluster;
  private @Nullable KafkaConsumer<byte[], byte[]> scout;

  /** The bookmarks of the last question. One that is still moving needs no scout. */
  private Set<Bookmark> asked = Set.of();

  private final Set<Bookmark> knownToHaveMessages = new HashSet<>();

  KafkaBroker(Settings settings) {
    this.settings = settings;
    cluster = KafkaCluster.input(settings);
  }

  @Override
  public String id() throws InterruptedException {
    return cluster.id();
  }

  @Override
  public String checkTopics() throws Exception {
    cluster.id();
    List<String> found = new ArrayList<>();
    for (TopicDescription topic : cluster.describe(settings.get(Keys.SOURCE_TOPICS))) {
      Optional<Config> config = cluster.config(ConfigResource.Type.TOPIC, topic.name());
      if (config.isPresent()
          && config
              .get()
              .get(TopicConfig.CLEANUP_POLICY_CONFIG)
              .value()
              .contains(TopicConfig.CLEANUP_POLICY_COMPACT)) {
        throw new Failure(
            topic.name()
                + " is compacted, and what that drops would show as gaps; set its cleanup.policy to delete");
      }
      found.add(
          topic.name()
              + " has "
              + Words.count(topic.partitions().size(), "partition")
              + config
                  .map(known -> Long.valueOf(known.get(TopicConfig.RETENTION_MS_CONFIG).value()))
                  .map(ms -> ", kept for " + (ms < 0 ? "ever" : Words.roughly(ms)))
                  .orElse(""));
    }
    return found.isEmpty()
        ? "the job will create " + String.join(", ", settings.get(Keys.SOURCE_TOPICS))
        : String.join("; ", found);
  }

  @Override
  public List<String> partitions() throws Exception {
    return topicPartitions().stream().map(TopicPartition::toString).toList();
  }

  private List<TopicPartition> topicPartitions() throws Exception {
    return cluster.describe(settings.get(Keys.SOURCE_TOPICS)).stream()
        .flatMap(
            topic ->
                topic.partitions().stream()
                    .map(info -> new TopicPartition(topic.name(), info.partition())))
        .toList();
  }

  @Override
  public Map<String, Position> positions(Start start) throws Exception {
    if (start instanceof Start.Earliest) {
      return Map.of();
    }
    List<TopicPartition> partitions = topicPartitions();
    // The last stable offset, so that no transaction is cut in two.
    Map<TopicPartition, Long> offsets =
        offsets(partitions, OffsetSpec.latest(), IsolationLevel.READ_COMMITTED);
    if (start instanceof Start.At at) {
      Map<TopicPartition, Long> starts =
          offsets(partitions, OffsetSpec.earliest(), IsolationLevel.READ_COMMITTED);
      offsets(
              partitions,
              OffsetSpec.forTimestamp(Math.max(0, at.time().toEpochMilli())),
              IsolationLevel.READ_COMMITTED)
          .forEach(
              (partition, first) -> {
                if (first > 0 && first.equals(starts.get(partition))) {
                  throw new Failure(
                      "source.start is before the oldest message that "
                          + partition
                          + " still has, so some that are wanted may be gone; choose a later time, or earliest");
                }
                if (first >= 0) {
                  offsets.put(partition, first);
                }
              });
    }
    return offsets.entrySet().stream()
        .collect(
            Collectors.toMap(
                entry -> entry.getKey().toString(), entry -> Position.offset(entry.getValue())));
  }

  @Override
  public List<Backlog> backlog(List<Bookmark> bookmarks) throws Exception {
    Map<TopicPartition, Long> starts =
        offsets(partitionsOf(bookmarks), OffsetSpec.earliest(), IsolationLevel.READ_UNCOMMITTED);
    Map<TopicPartition, Long> ends = highWatermarks(bookmarks);
    List<Backlog> backlog = new ArrayList<>();
    for (Bookmark bookmark : bookmarks) {
      long start = requireNonNull(starts.get(partitionOf(bookmark)));
      long end = requireNonNull(ends.get(partitionOf(bookmark)));
      long next = bookmark.next() == null ? start : bookmark.next().entry();
      Loss loss = null;
      if (next < start) {
        loss =
            Loss.deleted(
                "offsets " + next + " to " + (start - 1) + " of " + bookmark.partition(),
                Position.offset(start));
      } else if (next > end) {
        loss = Loss.pastTheEnd(bookmark.partition(), Position.offset(next), Position.offset(end));
      }
      backlog.add(new Backlog(bookmark, Math.max(0, end - Math.max(start, next)), null, loss));
    }
    return backlog;
  }

  @Override
  public Map<String, End> ends(List<Bookmark> bookmarks) throws Exception {
    Map<TopicPartition, Long> ends = highWatermarks(bookmarks);
    Map<String, End> found = new HashMap<>();
    for (Bookmark bookmark : bookmarks) {
      Position end = Position.offset(requireNonNull(ends.get(partitionOf(bookmark))));
      boolean worthALook =
          !end.isReachedBy(bookmark.next())
              && asked.contains(bookmark)
              && !knownToHaveMessages.contains(bookmark);
      found.put(
          bookmark.partition(), new End(end, worthALook && holdsNoMessage(bookmark, end.entry())));
    }
    asked = Set.copyOf(bookmarks);
    knownToHaveMessages.retainAll(asked);
    return found;
  }

  /** Whether only transaction markers and aborted records lie between a bookmark and an offset. */
  private boolean holdsNoMessage(Bookmark bookmark, long end) {
    if (scout == null) {
      scout =
          cluster
              .access()
              .consumer(
                  IsolationLevel.READ_COMMITTED,
                  Map.of(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, "1"));
    }
    TopicPartition partition = partitionOf(bookmark);
    scout.assign(List.of(partition));
    long start =
        requireNonNull(scout.beginningOffsets(List.of(partition), ANSWER_WITHIN).get(partition));
    long next = bookmark.next() == null ? start : bookmark.next().entry();
    if (next < start) {
      return false; // what was deleted is unknown, and the reader is about to report it
    }
    scout.seek(partition, next);
    for (int polls = 0; scout.position(partition, ANSWER_WITHIN) < end; polls++) {
      if (polls == POLLS) {
        return false; // an open transaction
      }
      if (!scout.poll(POLL).isEmpty()) {
        knownToHaveMessages.add(bookmark);
        return false;
      }
    }
    return true;
  }

  @Override
  public void send(List<Outgoing> messages) throws Exception {
    try (KafkaProducer<byte[], byte[]> producer = cluster.access().producer(Map.of())) {
      for (Future<?> sent :
          messages.stream()
              .map(message -> producer.send(new ProducerRecord<>(message.topic(), message.value())))
              .toList()) {
        sent.get();
      }
    }
  }

  private Map<TopicPartition, Long> highWatermarks(List<Bookmark> bookmarks) throws Exception {
    return offsets(partitionsOf(bookmarks), OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED);
  }

  private Map<TopicPartition, Long> offsets(
      List<TopicPartition> partitions, OffsetSpec which, IsolationLevel isolation)
      throws Exception {
    Map<TopicPartition, Long> offsets = new HashMap<>();
    cluster
        .admin()
        .listOffsets(
            partitions.stream()
                .collect(Collectors.toMap(partition -> partition, partition -> which)),
            new ListOffsetsOptions(isolation).timeoutMs((int) ANSWER_WITHIN.toMillis()))
        .all()
        .get()
        .forEach((partition, found) -> offsets.put(partition, found.offset()));
    return offsets;
  }

  private static List<TopicPartition> partitionsOf(List<Bookmark> bookmarks) {
    return bookmarks.stream().map(KafkaBroker::partitionOf).toList();
  }

  private static TopicPartition partitionOf(Bookmark bookmark) {
    String name = bookmark.partition();
    int dash = name.lastIndexOf('-');
    return new TopicPartition(name.substring(0, dash), Integer.parseInt(name.substring(dash + 1)));
  }

  @Override
  public void close() {
    if (scout != null) {
      scout.close(Duration.ZERO);
    }
    cluster.close();
  }
}
