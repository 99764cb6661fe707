package io.riskdiag.sinks;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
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

/**
 * Reads all partitions of some topics, each in its order, from their start unless told otherwise.
 */
public final class TopicReader implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(200);
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final KafkaConsumer<byte[], byte[]> consumer;
  private final List<TopicPartition> partitions = new ArrayList<>();

  /** A topic that does not exist reads as empty. */
  public TopicReader(KafkaAccess cluster, IsolationLevel isolation, Collection<String> topics) {
    consumer =
        cluster.consumer(
            isolation,
            Map.of(
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                "5000",
                ConsumerConfig.RECEIVE_BUFFER_CONFIG,
                "-1"));
    try {
      for (String topic : topics) {
        consumer
            .partitionsFor(topic)
            .forEach(info -> partitions.add(new TopicPartition(topic, info.partition())));
      }
      consumer.assign(partitions);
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
  public TopicReader newest(int records) {
    Map<TopicPartition, Long> starts = consumer.beginningOffsets(partitions);
    consumer
        .endOffsets(partitions)
        .forEach(
            (partition, end) ->
                consumer.seek(
                    partition,
                    Math.max(
                        requireNonNull(starts.get(partition)),
                        end - Math.max(1, records / partitions.size()))));
    return this;
  }

  /** Reads up to the present end, and stops early at a record that matches. */
  public boolean anyToEnd(Predicate<ConsumerRecord<byte[], byte[]>> matches) {
    Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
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
