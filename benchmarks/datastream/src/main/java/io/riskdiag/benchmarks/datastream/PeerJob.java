package io.riskdiag.benchmarks.datastream;

import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.KafkaSourceBuilder;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.filesystem.bucketassigners.BasePathBucketAssigner;

/**
 * A peer's environment, source and sink. Arguments are {@code key=value}: Flink's settings, and the
 * peer's own under {@code peer.}. With {@code peer.servers}, input and output name topics.
 */
final class PeerJob {
  private final Configuration settings = new Configuration();

  PeerJob(String[] args) {
    for (String arg : args) {
      int equals = arg.indexOf('=');
      settings.setString(arg.substring(0, equals), arg.substring(equals + 1));
    }
  }

  StreamExecutionEnvironment environment() {
    return StreamExecutionEnvironment.getExecutionEnvironment(settings);
  }

  /** The input; a topic is followed for ever. */
  <T> Source<T, ?, ?> source(JsonInput<T> input) {
    return onKafka() ? topic(input).build() : files(input);
  }

  /** The input; a topic is read to its present end. */
  <T> Source<T, ?, ?> boundedSource(JsonInput<T> input) {
    return onKafka() ? topic(input).setBounded(OffsetsInitializer.latest()).build() : files(input);
  }

  <T> Sink<T> sink(SerializationSchema<T> json) {
    if (!onKafka()) {
      return FileSink.<T>forRowFormat(
              new Path(peer("output")),
              (row, out) -> {
                out.write(json.serialize(row));
                out.write('\n');
              })
          .withBucketAssigner(new BasePathBucketAssigner<>())
          .build();
    }
    return KafkaSink.<T>builder()
        .setBootstrapServers(peer("servers"))
        .setDeliveryGuarantee(DeliveryGuarantee.EXACTLY_ONCE)
        .setTransactionalIdPrefix(peer("output"))
        .setProperty("transaction.timeout.ms", "600000")
        .setProperty("linger.ms", peer("linger.ms"))
        .setProperty("batch.size", peer("batch.size"))
        .setProperty("compression.type", peer("compression.type"))
        .setRecordSerializer(
            KafkaRecordSerializationSchema.<T>builder()
                .setTopic(peer("output"))
                .setValueSerializationSchema(json)
                .build())
        .build();
  }

  String peer(String name) {
    return settings.get(ConfigOptions.key("peer." + name).stringType().defaultValue(""));
  }

  private boolean onKafka() {
    return !peer("servers").isEmpty();
  }

  private <T> FileSource<T> files(JsonInput<T> input) {
    return FileSource.forRecordStreamFormat(input, new Path(peer("input"))).build();
  }

  private <T> KafkaSourceBuilder<T> topic(JsonInput<T> input) {
    return KafkaSource.<T>builder()
        .setBootstrapServers(peer("servers"))
        .setTopics(peer("input"))
        .setProperty("isolation.level", "read_committed")
        .setProperty("fetch.max.wait.ms", "30")
        .setProperty("max.poll.records", peer("max.poll.records"))
        .setValueOnlyDeserializer(input);
  }
}
