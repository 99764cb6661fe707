package io.riskdiag.sinks;

import java.io.Serializable;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * How to reach one Kafka cluster. Every client is made from this, and so has the user's properties.
 */
public final class KafkaAccess implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String servers;

  /** Can hold secrets. */
  private final TreeMap<String, String> given;

  public KafkaAccess(String servers, Map<String, String> given) {
    this.servers = servers;
    this.given = new TreeMap<>(given);
  }

  public String servers() {
    return servers;
  }

  /** A client's properties: the user's, on top of the given defaults. */
  public Properties over(Map<?, ?> defaults) {
    Properties properties = new Properties();
    properties.putAll(defaults);
    properties.putAll(given);
    properties.setProperty(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG, servers);
    return properties;
  }

  public Admin admin() {
    return Admin.create(over(Map.of()));
  }

  /** A consumer in no group, which leaves no trace on the broker. */
  public KafkaConsumer<byte[], byte[]> consumer(
      IsolationLevel isolation, Map<String, String> defaults) {
    Properties properties = over(defaults);
    properties.setProperty(ConsumerConfig.ISOLATION_LEVEL_CONFIG, isolation.toString());
    properties.setProperty(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    properties.setProperty(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, "false");
    properties.putIfAbsent(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, "50");
    return new KafkaConsumer<>(
        properties, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  public KafkaProducer<byte[], byte[]> producer(Map<?, ?> defaults) {
    return new KafkaProducer<>(
        over(defaults), new ByteArraySerializer(), new ByteArraySerializer());
  }
}
