package io.riskdiag.job.source.kafka;

import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.KafkaCluster;
import io.riskdiag.job.source.stream.Bookmark;
import io.riskdiag.job.source.stream.Connector;
import io.riskdiag.job.source.stream.InputBroker;
import io.riskdiag.job.source.stream.Position;
import io.riskdiag.model.row.DeadLetter;
import io.riskdiag.sinks.TopicReader;
import java.util.Collection;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.flink.api.common.typeinfo.TypeHint;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplitSerializer;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.util.Collector;
import org.apache.flink.util.ExceptionUtils;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.clients.consumer.OffsetResetStrategy;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Reads the committed messages of Kafka topics. */
public record KafkaConnector(Settings settings)
    implements Connector<ConsumerRecord<byte[], byte[]>, KafkaPartitionSplit> {
  @Override
  public String uid() {
    return "source-kafka";
  }

  @Override
  public Source<ConsumerRecord<byte[], byte[]>, KafkaPartitionSplit, ?> source() {
    Map<String, String> defaults =
        Map.of(
            // What upstream aborted and wrote again would otherwise look like duplicates.
            ConsumerConfig.ISOLATION_LEVEL_CONFIG,
            "read_committed",
            ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
            "1000",
            ConsumerConfig.RECEIVE_BUFFER_CONFIG,
            "-1",
            // A broker gets one fetch at a time, so a wait on a drained partition holds up a full
            // one.
            ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
            "30",
            ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG,
            "false",
            "partition.discovery.interval.ms",
            Long.toString(settings.millis(Keys.WINDOW_SLIDE) / 3));
    return KafkaSource.<ConsumerRecord<byte[], byte[]>>builder()
        .setProperties(KafkaCluster.inputAccess(settings).over(defaults))
        .setTopics(settings.get(Keys.SOURCE_TOPICS))
        .setGroupId(settings.get(Keys.JOB_NAME))
        .setStartingOffsets(new EarliestWithoutReset())
        .setDeserializer(new Untouched())
        .build();
  }

  @Override
  public SimpleVersionedSerializer<KafkaPartitionSplit> splitSerializer() {
    return new KafkaPartitionSplitSerializer();
  }

  @Override
  public InputBroker broker() {
    return new KafkaBroker(settings);
  }

  @Override
  public Bookmark bookmark(KafkaPartitionSplit split) {
    return new Bookmark(
        split.getTopicPartition().toString(),
        split.getStartingOffset() < 0 ? null : Position.offset(split.getStartingOffset()));
  }

  @Override
  public KafkaPartitionSplit saved(KafkaPartitionSplit split, @Nullable Position next) {
    return next == null ? split : new KafkaPartitionSplit(split.getTopicPartition(), next.entry());
  }

  @Override
  public Position after(ConsumerRecord<byte[], byte[]> record) {
    return Position.offset(record.offset() + 1);
  }

  @Override
  public byte @Nullable [] value(ConsumerRecord<byte[], byte[]> record) {
    return record.value();
  }

  @Override
  public long timestampMs(ConsumerRecord<byte[], byte[]> record) {
    return record.timestamp();
  }

  @Override
  public DeadLetter.Source origin(ConsumerRecord<byte[], byte[]> record) {
    return DeadLetter.Source.inTopic(record.topic(), record.partition(), record.offset());
  }

  @Override
  public boolean meansLoss(Exception failure) {
    return ExceptionUtils.findThrowable(failure, OffsetOutOfRangeException.class).isPresent();
  }

  @Override
  public void sample(int limit, Consumer<ConsumerRecord<byte[], byte[]>> out)
      throws InterruptedException {
    try (KafkaCluster cluster = KafkaCluster.input(settings)) {
      cluster.id();
      try (TopicReader reader =
          new TopicReader(
              cluster.access(), IsolationLevel.READ_COMMITTED, settings.get(Keys.SOURCE_TOPICS))) {
        reader.newest(limit).toEnd(out);
      }
    }
  }

  private static final class Untouched
      implements KafkaRecordDeserializationSchema<ConsumerRecord<byte[], byte[]>> {
    private static final long serialVersionUID = 1L;

    @Override
    public void deserialize(
        ConsumerRecord<byte[], byte[]> record, Collector<ConsumerRecord<byte[], byte[]>> out) {
      out.collect(record);
    }

    @Override
    public TypeInformation<ConsumerRecord<byte[], byte[]>> getProducedType() {
      return TypeInformation.of(new TypeHint<>() {});
    }
  }

  /**
   * Fails when a position is gone from the broker. The stock initializer would skip ahead in
   * silence.
   */
  private static final class EarliestWithoutReset implements OffsetsInitializer {
    private static final long serialVersionUID = 1L;

    @Override
    public Map<TopicPartition, Long> getPartitionOffsets(
        Collection<TopicPartition> partitions, PartitionOffsetsRetriever retriever) {
      return OffsetsInitializer.earliest().getPartitionOffsets(partitions, retriever);
    }

    @Override
    public OffsetResetStrategy getAutoOffsetResetStrategy() {
      return OffsetResetStrategy.NONE;
    }
  }
}
