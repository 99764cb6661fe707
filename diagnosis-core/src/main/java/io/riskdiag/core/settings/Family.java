package io.riskdiag.core.settings;

import java.util.Arrays;
import java.util.Set;

/** Settings that share a prefix, and whose names after it are not riskdiag's to list. */
public enum Family {
  KAFKA_PROPERTIES("kafka.properties.", true),
  SOURCE_KAFKA_PROPERTIES("source.kafka.properties.", true),
  PULSAR_CLIENT("pulsar.client.", true),
  PULSAR_CONSUMER("pulsar.consumer.", true),
  FIELDS("input.fields.", false),
  DEFAULTS("input.defaults.", false),
  VALUES("input.values.", false),
  ONLY("input.only.", false);

  /** Client properties that exactly-once delivery rests on, or that have a setting of their own. */
  private static final Set<String> FIXED =
      Set.of(
          "acks",
          "auto.offset.reset",
          "bootstrap.servers",
          "enable.auto.commit",
          "enable.idempotence",
          "group.id",
          "isolation.level",
          "key.deserializer",
          "key.serializer",
          "partitioner.ignore.keys",
          "transaction.timeout.ms",
          "transactional.id",
          "value.deserializer",
          "value.serializer",
          "serviceUrl",
          "subscriptionName",
          "subscriptionMode",
          "consumerName",
          "readCompacted",
          "poolMessages",
          "cryptoFailureAction");

  private final String prefix;

  /** Any property of a client can be a secret, so none is ever shown or stored. */
  private final boolean ofClient;

  Family(String prefix, boolean ofClient) {
    this.prefix = prefix;
    this.ofClient = ofClient;
  }

  public String prefix() {
    return prefix;
  }

  public static boolean claims(String key) {
    return Arrays.stream(values()).anyMatch(family -> family.has(key));
  }

  static boolean isSecret(String key) {
    return Arrays.stream(values()).anyMatch(family -> family.ofClient && family.has(key));
  }

  boolean has(String key) {
    return key.startsWith(prefix);
  }

  void check(String name) {
    if (ofClient && FIXED.contains(name)) {
      throw new SettingException(
          prefix
              + name
              + " cannot be set: exactly-once delivery rests on it, or it has a setting of its own");
    }
  }
}
