package io.riskdiag.job.source;

import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.state.Formats;
import io.riskdiag.model.parse.EventParser;
import io.riskdiag.model.parse.Parsed;
import io.riskdiag.model.row.DeadLetter;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetResetStrategy;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Reads the committed messages of the input topic, from its start. */
public final class KafkaInput {
  private KafkaInput() {}

  public static SingleOutputStreamOperator<Reading> read(
      StreamExecutionEnvironment env, Settings settings) {
    KafkaSource<Reading> source =
        KafkaSource.<Reading>builder()
            .setBootstrapServers(settings.get(Keys.BOOTSTRAP_SERVERS))
            .setTopics(settings.get(Keys.SOURCE_TOPIC))
            .setGroupId(settings.get(Keys.JOB_NAME))
            .setStartingOffsets(new EarliestWithoutReset())
            // What upstream aborted and wrote again would otherwise look like duplicates.
            .setProperty(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed")
            .setProperty(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, "1000")
            .setProperty(ConsumerConfig.RECEIVE_BUFFER_CONFIG, "-1")
            // A broker gets one fetch at a time, so waiting on a drained partition holds up a full
            // one.
            .setProperty(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, "30")
            .setProperty(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, "false")
            .setProperty(
                "partition.discovery.interval.ms",
                Long.toString(settings.millis(Keys.WINDOW_SLIDE) / 3))
            .setDeserializer(new Messages(settings))
            .build();
    return env.fromSource(source, PartitionClock.strategy(settings), "kafka").uid("source-kafka");
  }

  private static final class Messages implements KafkaRecordDeserializationSchema<Reading> {
    private static final long serialVersionUID = 1L;
    private static final byte[] TOMBSTONE = {};

    private final Settings settings;
    private transient @Nullable EventParser parser;
    private transient long nowMs;

    Messages(Settings settings) {
      this.settings = settings;
    }

    @Override
    public void deserialize(ConsumerRecord<byte[], byte[]> record, Collector<Reading> out) {
      if (parser == null) {
        parser = Reading.parser(settings);
      }
      byte[] value = record.value() == null ? TOMBSTONE : record.value();
      // The wall clock matters only if the broker's timestamp could be ahead of it.
      if (record.timestamp() < 0 || record.timestamp() > nowMs) {
        nowMs = System.currentTimeMillis();
      }
      long receivedMs = record.timestamp() < 0 ? nowMs : Math.min(nowMs, record.timestamp());
      Parsed parsed = parser.parse(value, 0, value.length, receivedMs);
      out.collect(
          parsed.fault() == null
              ? new Reading(parsed.event(), null, receivedMs)
              : Reading.faulty(
                  parsed,
                  DeadLetter.Source.inTopic(record.topic(), record.partition(), record.offset()),
                  ByteBuffer.wrap(value),
                  value.length,
                  receivedMs));
    }

    @Override
    public TypeInformation<Reading> getProducedType() {
      return Formats.READING.typeInfo();
    }
  }

  /**
   * Fails when a saved position is gone from the broker. The stock initializer would skip ahead in
   * silence, and merchants would be blamed for the records in between.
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
