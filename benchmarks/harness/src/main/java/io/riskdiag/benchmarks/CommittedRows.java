package io.riskdiag.benchmarks;

import com.fasterxml.jackson.databind.ObjectReader;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Reads a topic from its start, as a {@code read_committed} consumer sees it. */
final class CommittedRows implements AutoCloseable {
  private final KafkaConsumer<byte[], byte[]> consumer;

  CommittedRows(Broker broker, String topic) {
    Properties settings = broker.clientSettings();
    settings.setProperty("isolation.level", "read_committed");
    settings.setProperty("auto.offset.reset", "earliest");
    settings.setProperty("max.poll.records", "10000");
    settings.setProperty("fetch.max.wait.ms", "100");
    consumer =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    consumer.assign(broker.partitionsOf(topic));
  }

  <T extends Row> void readToEnd(Class<T> type, Consumer<T> receiver) throws IOException {
    Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
    while (ends.entrySet().stream()
        .anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
      poll(Duration.ofMillis(100), type, receiver);
    }
  }

  <T extends Row> void poll(Duration timeout, Class<T> type, Consumer<T> receiver)
      throws IOException {
    ObjectReader reader = Output.JSON.readerFor(type);
    for (ConsumerRecord<byte[], byte[]> message : consumer.poll(timeout)) {
      receiver.accept(reader.readValue(message.value()));
    }
  }

  @Override
  public void close() {
    consumer.close();
  }
}
