package io.riskdiag.sinks;

import io.riskdiag.model.row.Row;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.apache.flink.api.connector.sink2.Committer;
import org.apache.flink.api.connector.sink2.CommitterInitContext;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.StatefulSinkWriter;
import org.apache.flink.api.connector.sink2.SupportsCommitter;
import org.apache.flink.api.connector.sink2.SupportsWriterState;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Writes rows to their topics in transactions that commit with each checkpoint.
 *
 * <p>This is Flink's {@code KafkaSink}, but for one thing. When the broker has aborted a
 * transaction that a checkpoint counts on, that sink logs it and goes on without the rows. This one
 * tags every row, so that {@link Salvage} can write them again.
 *
 * @param <S> the connector's writer state
 * @param <C> the connector's handle of a transaction
 */
public final class KafkaRowSink<S, C>
    implements Sink<Row>, SupportsWriterState<Row, S>, SupportsCommitter<Shipment<C>> {
  private static final long serialVersionUID = 1L;

  private final KafkaTarget target;
  private final SupportsWriterState<ProducerRecord<byte[], byte[]>, S> writers;
  private final SupportsCommitter<C> committers;

  private KafkaRowSink(
      KafkaTarget target,
      SupportsWriterState<ProducerRecord<byte[], byte[]>, S> writers,
      SupportsCommitter<C> committers) {
    this.target = target;
    this.writers = writers;
    this.committers = committers;
  }

  /** One stage's sink. A subtask's rows commit together, whatever their topics. */
  public static Sink<Row> forStage(KafkaTarget target, String stage) {
    KafkaRecordSerializationSchema<ProducerRecord<byte[], byte[]>> asItIs =
        (record, context, eventTime) -> record;
    KafkaSink<ProducerRecord<byte[], byte[]>> kafka =
        KafkaSink.<ProducerRecord<byte[], byte[]>>builder()
            .setKafkaProducerConfig(target.producerProperties())
            .setDeliveryGuarantee(DeliveryGuarantee.EXACTLY_ONCE)
            .setTransactionalIdPrefix(target.jobName() + ":" + stage)
            .setRecordSerializer(asItIs)
            .build();
    // Wildcards, because the connector's two types are not public.
    SupportsWriterState<ProducerRecord<byte[], byte[]>, ?> writers = kafka;
    SupportsCommitter<?> committers = kafka;
    return new KafkaRowSink<>(target, writers, committers);
  }

  @Override
  public SinkWriter<Row> createWriter(WriterInitContext context) throws IOException {
    return restoreWriter(context, List.of());
  }

  @Override
  @SuppressWarnings("deprecation") // abstract in Flink 1.20, though never called
  public SinkWriter<Row> createWriter(InitContext context) {
    throw new UnsupportedOperationException();
  }

  @Override
  public StatefulSinkWriter<Row, S> restoreWriter(WriterInitContext context, Collection<S> state)
      throws IOException {
    return new ShipmentWriter<S, C>(
        writers.restoreWriter(target.fencing().watching(context), state), target);
  }

  @Override
  public SimpleVersionedSerializer<S> getWriterStateSerializer() {
    return writers.getWriterStateSerializer();
  }

  @Override
  public Committer<Shipment<C>> createCommitter(CommitterInitContext context) {
    return new ShipmentCommitter<>(
        () -> committers.createCommitter(context),
        target,
        context.metricGroup().addGroup("riskdiag").counter("failedCommits"));
  }

  @Override
  public SimpleVersionedSerializer<Shipment<C>> getCommittableSerializer() {
    return Shipment.serializer(committers.getCommittableSerializer());
  }
}
