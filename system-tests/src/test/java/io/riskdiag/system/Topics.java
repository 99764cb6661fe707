package io.riskdiag.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.model.row.RowKind;
import io.riskdiag.system.reference.Rows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A test's clients of a real broker. */
final class Topics implements AutoCloseable {
  static final String INPUT = "merchant_risk_topic";

  final Admin admin;

  private final String servers;
  private final KafkaProducer<String, byte[]> producer;
  private final List<Future<?>> unconfirmed = new ArrayList<>();

  Topics(String servers) {
    this.servers = servers;
    admin = Admin.create(Map.of("bootstrap.servers", servers));
    producer = producer(Map.of());
  }

  private KafkaProducer<String, byte[]> producer(Map<String, Object> more) {
    Map<String, Object> properties = new HashMap<>(more);
    properties.put("bootstrap.servers", servers);
    // With more in flight, a new topic's leader can take a later batch before the one it refused.
    properties.put("max.in.flight.requests.per.connection", 1);
    properties.put("max.request.size", 8 << 20);
    properties.put("compression.type", "lz4");
    return new KafkaProducer<>(properties, new StringSerializer(), new ByteArraySerializer());
  }

  void create(String topic, int partitions) throws Exception {
    admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1))).all().get();
  }

  void send(String topic, int partition, Object value) {
    unconfirmed.add(producer.send(new ProducerRecord<>(topic, partition, "key", bytes(value))));
  }

  void flush() throws Exception {
    for (Future<?> sent : unconfirmed) {
      sent.get();
    }
    unconfirmed.clear();
  }

  void sendAndAbort(String topic, Object value) throws Exception {
    try (KafkaProducer<String, byte[]> upstream = openTransaction("upstream", topic, value)) {
      upstream.abortTransaction();
    }
  }

  /** Leaves a transaction with one record open, until the producer ends it. */
  KafkaProducer<String, byte[]> openTransaction(String id, String topic, Object value)
      throws Exception {
    KafkaProducer<String, byte[]> open = producer(Map.of("transactional.id", id));
    open.initTransactions();
    open.beginTransaction();
    open.send(new ProducerRecord<>(topic, 0, null, bytes(value))).get();
    return open;
  }

  /** What retention does. */
  void deleteBefore(String topic, int partition, long offset) throws Exception {
    admin
        .deleteRecords(
            Map.of(new TopicPartition(topic, partition), RecordsToDelete.beforeOffset(offset)))
        .all()
        .get();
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

  List<JsonNode> committed(RowKind kind) {
    return committed(name(kind)).stream().map(json -> Schemas.row(kind, json)).toList();
  }

  static String name(RowKind kind) {
    return Keys.topic(kind).defaultText();
  }

  /**
   * Waits until as many rows are committed as a file gave, and then holds every topic against it.
   */
  void assertSameAs(Diagnose file, Set<RowKind> kinds) {
    for (RowKind kind : kinds) {
      List<JsonNode> expected = file.rows(kind);
      await()
          .atMost(Launched.PATIENCE)
          .until(() -> committed(name(kind)).size() >= expected.size());
      Rows.assertMatch(kind.label(), expected, committed(kind));
    }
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

  private static byte[] bytes(Object value) {
    return value == null || value instanceof byte[]
        ? (byte[]) value
        : value.toString().getBytes(UTF_8);
  }
}
