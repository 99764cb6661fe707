package io.riskdiag.job;

import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.core.settings.SourceType;
import io.riskdiag.model.row.RowKind;
import io.riskdiag.sinks.TopicReader;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.config.TopicConfig;

/** The job's Kafka topics, as it creates them. */
public final class JobTopics {
  private static final Duration FOREVER = Duration.ofMillis(-1);

  private JobTopics() {}

  /**
   * @param partitions for each topic that is created, but the fleet's
   */
  public static void createMissing(Settings settings, int partitions) throws InterruptedException {
    if (settings.get(Keys.SOURCE_TYPE) == SourceType.KAFKA) {
      try (KafkaCluster cluster = KafkaCluster.input(settings)) {
        cluster.create(
            settings.get(Keys.SOURCE_TOPICS).stream()
                .map(name -> topic(name, partitions, Duration.ofDays(7)))
                .toList());
      }
    }
    try (KafkaCluster cluster = KafkaCluster.output(settings)) {
      createRules(settings, cluster);
      cluster.create(
          Arrays.stream(RowKind.values())
              .map(
                  kind ->
                      topic(
                          settings.get(Keys.topic(kind)),
                          kind == RowKind.FLEET ? 1 : partitions,
                          retention(kind)))
              .toList());
    }
  }

  /** One partition, so that changes keep their order. */
  public static void createRules(Settings settings, KafkaCluster output)
      throws InterruptedException {
    output.create(List.of(topic(settings.get(Keys.RULES_TOPIC), 1, FOREVER)));
  }

  public static boolean isKeptForEver(RowKind kind) {
    return retention(kind).equals(FOREVER);
  }

  /** Reads the committed rows of some kinds. */
  public static TopicReader reader(Settings settings, RowKind... kinds) {
    return new TopicReader(
        KafkaCluster.outputAccess(settings),
        IsolationLevel.READ_COMMITTED,
        Arrays.stream(kinds).map(kind -> settings.get(Keys.topic(kind))).toList());
  }

  private static Duration retention(RowKind kind) {
    return switch (kind) {
      case DECISIONS, STANDINGS -> FOREVER;
      case DIAGNOSES -> Duration.ofDays(7);
      case BATCHES, FLEET, SESSIONS, DEAD_LETTERS -> Duration.ofDays(30);
    };
  }

  /** Sets all that a broker's defaults could otherwise turn into lost rows. */
  private static NewTopic topic(String name, int partitions, Duration retention) {
    return new NewTopic(name, Optional.of(partitions), Optional.empty())
        .configs(
            Map.of(
                TopicConfig.RETENTION_MS_CONFIG,
                Long.toString(retention.toMillis()),
                TopicConfig.RETENTION_BYTES_CONFIG,
                "-1",
                TopicConfig.CLEANUP_POLICY_CONFIG,
                TopicConfig.CLEANUP_POLICY_DELETE));
  }
}
