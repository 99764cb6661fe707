package io.riskdiag.system;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A test's clients of a real broker. */
final class Topics implements AutoCloseable {
  final Admin admin;

  private final String servers;
  private final KafkaProducer<String, String> producer;
  private final List<Future<?>> unconfirmed = new ArrayList<>();

  Topics(String servers) {
    this.servers = servers;
    admin = Admin.create(Map.of("bootstrap.servers", servers));
    producer = producer(Map.of());
  }

  private KafkaProducer<String, String> producer(Map<String, Object> more) {
    Map<String, Object> properties = new HashMap<>(more);
    properties.put("bootstrap.servers", servers);
    // With more in flight, a new topic's leader can take a later batch before the one it refused.
    properties.put("max.in.flight.requests.per.connection", 1);
    return new KafkaProducer<>(properties, new StringSerializer(), new StringSerializer());
  }

  void create(String topic, int partitions) throws Exception {
    admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1))).all().get();
  }

  void send(String topic, int partition, Object value) {
    unconfirmed.add(
        producer.send(
            new ProducerRecord<>(
                topic, partition, "key", value == null ? null : value.toString())));
  }

  void flush() throws Exception {
    for (Future<?> sent : unconfirmed) {
      sent.get();
    }
    unconfirmed.clear();
  }

  void sendAndAbort(String topic, Object value) throws Exception {
    try (KafkaProducer<String, String> upstream =
        producer(Map.of("transactional.id", "upstream"))) {
      upstream.initTransactions();
      upstream.beginTransaction();
      upstream.send(new ProducerRecord<>(topic, 0, null, value.toString())).get();
      upstream.abortTransaction();
    }
  }

  /** What the broker does when a transaction times out: it aborts it, and fences its producer. */
  void abortOpenTransactions() throws Exception {
    admin
        .fenceProducers(
            admin.listTransactions().all().get().stream()
                .filter(listed -> listed.state() == TransactionState.ONGOING)
                .map(listed -> listed.transactionalId())
                .toList())
        .all()
        .get();
  }

  /** What a {@code read_committed} consumer sees now. */
  List<String> committed(String topic) {
    return read(topic, "read_committed");
  }

  /** Also what is in open and aborted transactions. */
  List<String> written(String topic) {
    return read(topic, "read_uncommitted");
  }

  private List<String> read(String topic, String isolation) {
    try (KafkaConsumer<String, String> consumer =
        new KafkaConsumer<>(
            Map.of(
                "bootstrap.servers",
                servers,
                "isolation.level",
                isolation,
                "auto.offset.reset",
                "earliest",
                "fetch.max.wait.ms",
                20,
                "allow.auto.create.topics",
                false),
            new StringDeserializer(),
            new StringDeserializer())) {
      List<TopicPartition> partitions =
          consumer.partitionsFor(topic).stream()
              .map(info -> new TopicPartition(topic, info.partition()))
              .toList();
      consumer.assign(partitions);
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      List<String> values = new ArrayList<>();
      while (partitions.stream()
          .anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
        consumer.poll(Duration.ofMillis(50)).forEach(record -> values.add(record.value()));
      }
      return values;
    }
  }

  /** The sum of the positions that a job has committed with its last checkpoint. */
  long consumed(String group) throws Exception {
    return admin
        .listConsumerGroupOffsets(group)
        .partitionsToOffsetAndMetadata()
        .get()
        .values()
        .stream()
        .mapToLong(OffsetAndMetadata::offset)
        .sum();
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
    admin.close(Duration.ZERO);
  }
}
