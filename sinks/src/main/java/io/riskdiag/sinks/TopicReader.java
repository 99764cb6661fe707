package io.riskdiag.sinks;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.utils.Utils;

/**
 * Reads all partitions of some topics, each in its order, from their start unless told otherwise.
 */
public final class TopicReader implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(200);
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private static final Duration DISCOVER_EVERY = Duration.ofSeconds(5);
  private static final Duration DISCOVER_WITHIN = Duration.ofSeconds(1);
  private static final long FIRST_STRETCH = 4096;

  private final List<String> topics;
  private long discoveredAt;
  private final KafkaConsumer<byte[], byte[]> consumer;
  private final List<TopicPartition> partitions = new ArrayList<>();

  /** A topic that does not exist reads as empty. */
  public TopicReader(KafkaAccess cluster, IsolationLevel isolation, Collection<String> topics) {
    this.topics = List.copyOf(topics);
    consumer =
        cluster.consumer(
            isolation,
            Map.of(
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                "5000",
                ConsumerConfig.RECEIVE_BUFFER_CONFIG,
                "-1"));
    try {
      discover(PATIENCE);
    } catch (KafkaException e) {
      close();
      throw e;
    }
  }

  /** Moves to the first record of each partition that was written at or after this time. */
  public TopicReader since(long timeMs) {
    Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
    consumer
        .offsetsForTimes(
            partitions.stream()
                .collect(
                    Collectors.toMap(partition -> partition, partition -> Math.max(0, timeMs))))
        .forEach(
            (partition, first) ->
                consumer.seek(
                    partition,
                    first == null ? requireNonNull(ends.get(partition)) : first.offset()));
    return this;
  }

  /** Moves to the newest records, of which each partition gives an equal share. */
  public TopicReader newest(long records) {
    return back(partitions, records);
  }

  /** Moves one topic alone to its newest records. */
  public TopicReader rewind(String topic, long records) {
    return back(
        partitions.stream().filter(partition -> partition.topic().equals(topic)).toList(), records);
  }

  private TopicReader back(List<TopicPartition> moved, long records) {
    Map<TopicPartition, Long> starts = consumer.beginningOffsets(moved);
    consumer
        .endOffsets(moved)
        .forEach(
            (partition, end) ->
                consumer.seek(
                    partition,
                    Math.max(
                        requireNonNull(starts.get(partition)),
                        end - (records + moved.size() - 1) / moved.size())));
    return this;
  }

  public boolean isAtStart() {
    return consumer.beginningOffsets(partitions).entrySet().stream()
        .allMatch(start -> consumer.position(start.getKey()) <= start.getValue());
  }

  /** Leaves out all but the partition that a key goes to now. For a reader of one topic. */
  public TopicReader onlyPartitionOf(byte[] key) {
    if (!partitions.isEmpty()) {
      int wanted = Utils.toPositive(Utils.murmur2(key)) % partitions.size();
      partitions.removeIf(partition -> partition.partition() != wanted);
      consumer.assign(partitions);
    }
    return this;
  }

  /**
   * Reads ever longer stretches back from a time of writing, each in its order, until one has a
   * record that matches.
   *
   * @param limit the most offsets to go back in a partition
   */
  public void searchBack(
      long beforeMs, long limit, Predicate<ConsumerRecord<byte[], byte[]>> matches) {
    since(beforeMs);
    Map<TopicPartition, Long> starts = consumer.beginningOffsets(partitions);
    Map<TopicPartition, Long> ends = new HashMap<>();
    partitions.forEach(partition -> ends.put(partition, consumer.position(partition)));
    AtomicBoolean found = new AtomicBoolean();
    for (long searched = 0, stretch = FIRST_STRETCH;
        !found.get() && searched < limit && !ends.equals(starts);
        searched += stretch, stretch = Math.min(2 * stretch, limit - searched)) {
      Map<TopicPartition, Long> until = Map.copyOf(ends);
      long length = stretch;
      ends.replaceAll(
          (partition, end) -> Math.max(requireNonNull(starts.get(partition)), end - length));
      ends.forEach(consumer::seek);
      anyUntil(
          until,
          record -> {
            if (record.offset()
                    < requireNonNull(
                        until.get(new TopicPartition(record.topic(), record.partition())))
                && matches.test(record)) {
              found.set(true);
            }
            return false;
          });
    }
  }

  /** Gives what arrives within the time. Also takes up topics and partitions that have appeared. */
  public void poll(Duration wait, Consumer<ConsumerRecord<byte[], byte[]>> action) {
    if (System.nanoTime() - discoveredAt > DISCOVER_EVERY.toNanos()) {
      try {
        discover(DISCOVER_WITHIN);
      } catch (TimeoutException e) {
        discoveredAt = System.nanoTime();
      }
    }
    if (partitions.isEmpty()) {
      LockSupport.parkNanos(wait.toNanos());
    } else {
      consumer.poll(wait).forEach(action);
    }
  }

  private void discover(Duration within) {
    int known = partitions.size();
    for (String topic : topics) {
      consumer.partitionsFor(topic, within).stream()
          .map(info -> new TopicPartition(topic, info.partition()))
          .filter(partition -> !partitions.contains(partition))
          .forEach(partitions::add);
    }
    if (partitions.size() > known) {
      consumer.assign(partitions);
    }
    discoveredAt = System.nanoTime();
  }

  /** Reads up to the present end, and stops early at a record that matches. */
  public boolean anyToEnd(Predicate<ConsumerRecord<byte[], byte[]>> matches) {
    return anyUntil(consumer.endOffsets(partitions), matches);
  }

  private boolean anyUntil(
      Map<TopicPartition, Long> ends, Predicate<ConsumerRecord<byte[], byte[]>> matches) {
    long owed = Long.MAX_VALUE;
    for (long movedAt = System.nanoTime(); ; ) {
      long left =
          ends.entrySet().stream()
              .mapToLong(end -> Math.max(0, end.getValue() - consumer.position(end.getKey())))
              .sum();
      if (left == 0) {
        return false;
      } else if (left < owed) {
        owed = left;
        movedAt = System.nanoTime();
      } else if (System.nanoTime() - movedAt > PATIENCE.toNanos()) {
        throw new TimeoutException(
            "the broker has sent nothing of " + partitions + " for a minute");
      }
      for (ConsumerRecord<byte[], byte[]> record : consumer.poll(POLL)) {
        if (matches.test(record)) {
          return true;
        }
      }
    }
  }

  public void toEnd(Consumer<ConsumerRecord<byte[], byte[]>> action) {
    anyToEnd(
        record -> {
          action.accept(record);
          return false;
        });
  }

  @Override
  public void close() {
    consumer.close(Duration.ZERO);
  }
}
