package io.riskdiag.benchmarks;

import java.nio.charset.StandardCharsets;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Sends a load to a new topic, keyed by merchant and compressed with LZ4. */
final class Feed implements AutoCloseable {
  enum Visibility {
    AT_ONCE,
    /** A job sees nothing of a stage until it is published, so sending stays out of the timing. */
    BY_STAGE
  }

  private final Load load;
  private final Generator generator;
  private final String topic;
  private final int partitions;
  private final KafkaProducer<byte[], byte[]> producer;
  private final AtomicReference<Exception> failure = new AtomicReference<>();
  private long sent;

  Feed(Broker broker, Load load, Visibility visibility) {
    this.load = load;
    generator = new Generator(load);
    topic = broker.uniqueName("input");
    broker.createTopic(topic);
    partitions = broker.partitionsOf(topic).size();
    Properties settings = broker.bulkSettings();
    if (visibility == Visibility.BY_STAGE) {
      settings.setProperty("transactional.id", topic);
      settings.setProperty("transaction.timeout.ms", "600000");
    }
    producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    if (visibility == Visibility.BY_STAGE) {
      producer.initTransactions();
    }
  }

  String topic() {
    return topic;
  }

  long sent() {
    return sent;
  }

  void sendAll() {
    generator.deliverAll(this::send);
    for (int partition = 0; partition < partitions; partition++) {
      send(partition, load.closingEvent(partition));
    }
  }

  void sendUntil(long timeMs) {
    generator.deliverUntil(timeMs, this::send);
  }

  void stageUntil(long timeMs) {
    producer.beginTransaction();
    sendUntil(timeMs);
    producer.flush();
  }

  void publishStage() {
    producer.commitTransaction();
  }

  private void send(Transaction event) {
    send(load.partitionOf(event, sent++, partitions), event);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback keeps the failure for close().
  private void send(int partition, Transaction event) {
    byte[] key = event.merchantId().getBytes(StandardCharsets.UTF_8);
    producer.send(
        new ProducerRecord<>(topic, partition, key, event.toJson(load.workload())),
        (position, error) -> {
          if (error != null) {
            failure.set(error);
          }
        });
  }

  @Override
  public void close() {
    producer.close();
    if (failure.get() != null) {
      throw new IllegalStateException("could not fill " + topic, failure.get());
    }
  }
}
