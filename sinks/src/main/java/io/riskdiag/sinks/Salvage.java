package io.riskdiag.sinks;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes sure that the rows of a transaction that the broker will not commit are committed once.
 *
 * <p>An abort only hides rows: they stay in the topics. They are found by their tag, and copied in
 * a new transaction. Copies have the same tag and a number of their own, so that a later restore of
 * the same snapshot finds a committed copy and does nothing.
 */
public final class Salvage {
  private static final Logger LOG = LoggerFactory.getLogger(Salvage.class);
  private static final String HEADER = "riskdiag.txn";
  private static final Duration POLL = Duration.ofMillis(200);

  /** Room for a broker that stamps records with a clock of its own. */
  private static final Duration CLOCK_SKEW = Duration.ofMinutes(10);

  private final KafkaTarget target;
  private final Shipment<?> shipment;

  Salvage(KafkaTarget target, Shipment<?> shipment) {
    this.target = target;
    this.shipment = shipment;
  }

  /**
   * @param copy 0 on the original rows
   */
  static Header header(long tag, int copy) {
    return new RecordHeader(
        HEADER, ByteBuffer.allocate(Long.BYTES + Integer.BYTES).putLong(tag).putInt(copy).array());
  }

  /** Whether a row was written a second time, because its transaction had been aborted. */
  public static boolean isCopy(ConsumerRecord<byte[], byte[]> row) {
    Header header = row.headers().lastHeader(HEADER);
    return header != null && ByteBuffer.wrap(header.value()).getInt(Long.BYTES) > 0;
  }

  /** Returns whether the rows had been committed after all. */
  boolean run() throws IOException {
    Properties properties = target.producerProperties();
    properties.setProperty(
        ProducerConfig.TRANSACTIONAL_ID_CONFIG,
        target.jobName() + ":salvage-" + Long.toHexString(shipment.tag()));
    try (KafkaProducer<byte[], byte[]> producer = target.cluster().producer(properties)) {
      producer.initTransactions(); // ends a copy that was broken off
      Set<Integer> checked = new HashSet<>();
      // A transaction commits whole, so one row of each copy tells.
      if (anyRow(row -> checked.add(copyOf(row)) && isCommitted(row))) {
        return true;
      }
      if (!checked.contains(0)) {
        LOG.warn(
            "The rows of a transaction of {} are no longer in {}, so it is not known whether they were committed",
            Instant.ofEpochMilli(shipment.startedAtMs()),
            shipment.topics());
        return false;
      }
      copy(producer, Collections.max(checked) + 1);
      return false;
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // the commit fails if any send did
  private void copy(KafkaProducer<byte[], byte[]> producer, int number) {
    List<Header> headers = List.of(header(shipment.tag(), number));
    producer.beginTransaction();
    anyRow(
        row -> {
          if (copyOf(row) == 0) {
            producer.send(
                new ProducerRecord<>(
                    row.topic(), row.partition(), row.key(), row.value(), headers));
          }
          return false;
        });
    producer.commitTransaction();
    LOG.warn(
        "The broker had aborted a transaction of {}; its rows were written again to {}",
        Instant.ofEpochMilli(shipment.startedAtMs()),
        shipment.topics());
  }

  /**
   * Goes through the shipment's rows and their copies, in each partition's order, until one
   * matches.
   */
  private boolean anyRow(Predicate<ConsumerRecord<byte[], byte[]>> matches) {
    try (TopicReader reader =
        new TopicReader(target.cluster(), IsolationLevel.READ_UNCOMMITTED, shipment.topics())) {
      return reader
          .since(shipment.startedAtMs() - CLOCK_SKEW.toMillis())
          .anyToEnd(row -> copyOf(row) >= 0 && matches.test(row));
    }
  }

  /** Waits, if it must, for transactions that began before the row to end. */
  private boolean isCommitted(ConsumerRecord<byte[], byte[]> row) {
    TopicPartition partition = new TopicPartition(row.topic(), row.partition());
    try (KafkaConsumer<byte[], byte[]> consumer =
        target.cluster().consumer(IsolationLevel.READ_COMMITTED, Map.of())) {
      consumer.assign(List.of(partition));
      consumer.seek(partition, row.offset());
      while (consumer.position(partition) <= row.offset()) {
        Iterator<ConsumerRecord<byte[], byte[]>> next = consumer.poll(POLL).iterator();
        if (next.hasNext()) {
          return next.next().offset() == row.offset();
        }
      }
      return false;
    }
  }

  /** The number of the copy that a record belongs to, or -1 if it is not the shipment's. */
  private int copyOf(ConsumerRecord<byte[], byte[]> row) {
    Header header = row.headers().lastHeader(HEADER);
    if (header == null) {
      return -1;
    }
    ByteBuffer value = ByteBuffer.wrap(header.value());
    return value.getLong() == shipment.tag() ? value.getInt() : -1;
  }
}
