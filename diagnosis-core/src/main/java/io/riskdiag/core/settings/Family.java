package io.riskdiag.core.settings;

import java.util.Arrays;
import java.util.Set;

/** Settings that share a prefix, and whose names after it are not riskdiag's to list. */
public enum Family {
  KAFKA_PROPERTIES("kafka.properties."),
  SOURCE_KAFKA_PROPERTIES("source.kafka.properties.");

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
          "value.serializer");

  private final String prefix;

  Family(String prefix) {
    this.prefix = prefix;
  }

  public String prefix() {
    return prefix;
  }

  public static boolean claims(String key) {
    return Arrays.stream(values()).anyMatch(family -> family.has(key));
  }

  static boolean isSecret(String key) {
    return claims(key);
  }

  boolean has(String key) {
    return key.startsWith(prefix);
  }

  void check(String name) {
    if (FIXED.contains(name)) {
      throw new SettingException(prefix + name + " cannot be set: riskdiag sets it itself");
    }
  }
}
