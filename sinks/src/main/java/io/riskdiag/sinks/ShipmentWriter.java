package io.riskdiag.sinks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.riskdiag.model.json.RowBytes;
import io.riskdiag.model.row.Row;
import io.riskdiag.model.row.RowKind;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.flink.api.connector.sink2.CommittingSinkWriter;
import org.apache.flink.api.connector.sink2.StatefulSinkWriter;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;

/** Turns rows into Kafka records that carry the tag of their transaction. */
final class ShipmentWriter<S, C>
    implements StatefulSinkWriter<Row, S>, CommittingSinkWriter<Row, Shipment<C>> {
  private final StatefulSinkWriter<ProducerRecord<byte[], byte[]>, S> kafka;
  private final KafkaTarget target;
  private final RowBytes json = new RowBytes();
  private final Random tags = new SecureRandom();
  private final Set<RowKind> kinds = EnumSet.noneOf(RowKind.class);
  private long tag;
  private long startedAtMs;
  private List<Header> headers = List.of();

  ShipmentWriter(StatefulSinkWriter<ProducerRecord<byte[], byte[]>, S> kafka, KafkaTarget target) {
    this.kafka = kafka;
    this.target = target;
  }

  /** Leaves the timestamp to the producer: with event time, retention would delete a replay. */
  @Override
  public void write(Row row, Context context) throws IOException, InterruptedException {
    if (kinds.isEmpty()) {
      tag = tags.nextLong();
      startedAtMs = System.currentTimeMillis();
      headers = List.of(Salvage.header(tag, 0));
    }
    kinds.add(row.kind());
    String key = row.key();
    try {
      kafka.write(
          new ProducerRecord<>(
              target.topics().get(row.kind()),
              null,
              key == null ? null : key.getBytes(UTF_8),
              json.of(row),
              headers),
          context);
    } catch (IOException | RuntimeException e) {
      target.fencing().explainIfFenced(e);
      throw e;
    }
  }

  @Override
  public void flush(boolean endOfInput) throws IOException, InterruptedException {
    try {
      kafka.flush(endOfInput);
    } catch (IOException | RuntimeException e) {
      target.fencing().explainIfFenced(e);
      throw e;
    }
  }

  @Override
  @SuppressWarnings("unchecked") // the connector's writer is both kinds, but no public type says so
  public Collection<Shipment<C>> prepareCommit() throws IOException, InterruptedException {
    Set<String> topics = kinds.stream().map(target.topics()::get).collect(Collectors.toSet());
    kinds.clear();
    return ((CommittingSinkWriter<?, C>) kafka)
        .prepareCommit().stream()
            .map(transaction -> new Shipment<>(transaction, tag, startedAtMs, topics, false))
            .toList();
  }

  @Override
  public List<S> snapshotState(long checkpointId) throws IOException {
    return kafka.snapshotState(checkpointId);
  }

  @Override
  public void close() throws Exception {
    kafka.close();
  }
}
