package io.riskdiag.sinks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.riskdiag.model.json.RowBytes;
import io.riskdiag.model.row.Row;
import io.riskdiag.model.row.RowKind;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Writes rows to their topics in transactions that commit with each checkpoint. */
public final class KafkaRowSink {

  /**
   * Where rows go.
   *
   * @param jobName starts every transactional id
   */
  public record Target(
      String bootstrapServers,
      String jobName,
      Duration transactionTimeout,
      Map<RowKind, String> topics) {}

  private KafkaRowSink() {}

  /** One stage's sink. All of its rows commit together, whatever their topics. */
  public static KafkaSink<Row> forStage(Target target, String stage) {
    return KafkaSink.<Row>builder()
        .setBootstrapServers(target.bootstrapServers())
        .setDeliveryGuarantee(DeliveryGuarantee.EXACTLY_ONCE)
        .setTransactionalIdPrefix(target.jobName() + ":" + stage)
        .setProperty(
            ProducerConfig.TRANSACTION_TIMEOUT_CONFIG,
            Long.toString(target.transactionTimeout().toMillis()))
        // Readers see nothing before the commit, so waiting for full batches delays no one.
        .setProperty(ProducerConfig.LINGER_MS_CONFIG, "100")
        .setProperty(ProducerConfig.BATCH_SIZE_CONFIG, Integer.toString(128 * 1024))
        .setProperty(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4")
        .setRecordSerializer(new Records(new EnumMap<>(target.topics())))
        .build();
  }

  private static final class Records implements KafkaRecordSerializationSchema<Row> {
    private static final long serialVersionUID = 1L;

    private final EnumMap<RowKind, String> topics;
    private transient @Nullable RowBytes json;

    Records(EnumMap<RowKind, String> topics) {
      this.topics = topics;
    }

    /** Leaves the timestamp to the producer: with event time, retention would delete a replay. */
    @Override
    public ProducerRecord<byte[], byte[]> serialize(
        Row row, KafkaSinkContext context, Long eventTime) {
      if (json == null) {
        json = new RowBytes();
      }
      String key = row.key();
      return new ProducerRecord<>(
          topics.get(row.kind()), key == null ? null : key.getBytes(UTF_8), json.of(row));
    }
  }
}
