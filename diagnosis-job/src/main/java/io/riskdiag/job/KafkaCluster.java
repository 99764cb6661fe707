package io.riskdiag.job;

import static java.util.Objects.requireNonNull;

import io.riskdiag.core.Words;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.SettingException;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.model.row.RowKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.jspecify.annotations.Nullable;

/** The checks and set-up that come before the job starts, so that a mistake costs one line. */
public final class KafkaCluster implements AutoCloseable {
  private static final Duration REACH_WITHIN = Duration.ofSeconds(5);
  private static final Duration FOREVER = Duration.ofMillis(-1);

  private final Settings settings;
  private final String servers;
  private final Admin admin;

  public KafkaCluster(Settings settings) {
    this.settings = settings;
    servers = settings.get(Keys.BOOTSTRAP_SERVERS);
    try {
      admin =
          Admin.create(Map.<String, Object>of(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG, servers));
    } catch (KafkaException e) {
      throw new Failure("cannot reach Kafka at " + servers + " (kafka.bootstrap-servers)", e);
    }
  }

  /** The cluster's id. Fails within seconds if no broker answers. */
  public String id() throws InterruptedException {
    try {
      return admin
          .describeCluster(new DescribeClusterOptions().timeoutMs((int) REACH_WITHIN.toMillis()))
          .clusterId()
          .get();
    } catch (ExecutionException e) {
      throw new Failure(
          "cannot reach Kafka at "
              + servers
              + " within "
              + REACH_WITHIN.toSeconds()
              + "s; start a broker, or set kafka.bootstrap-servers");
    }
  }

  /**
   * Checks the broker's limits and creates missing topics.
   *
   * @param newPartitions for each topic that is created, but the fleet's
   * @return the partitions of the input topic
   */
  public int prepare(int newPartitions) throws InterruptedException {
    try {
      checkTransactionTimeout();
      Set<String> existing = admin.listTopics().names().get();
      List<NewTopic> missing =
          wantedTopics(newPartitions).stream()
              .filter(topic -> !existing.contains(topic.name()))
              .toList();
      for (KafkaFuture<Void> created : admin.createTopics(missing).values().values()) {
        awaitUnless(created, TopicExistsException.class);
      }
      String input = settings.get(Keys.SOURCE_TOPIC);
      return existing.contains(input)
          ? requireNonNull(admin.describeTopics(List.of(input)).allTopicNames().get().get(input))
              .partitions()
              .size()
          : newPartitions;
    } catch (ExecutionException e) {
      throw new Failure("cannot set up the topics at " + servers, e);
    }
  }

  private void checkTransactionTimeout() throws ExecutionException, InterruptedException {
    Node broker = admin.describeCluster().nodes().get().iterator().next();
    ConfigResource resource = new ConfigResource(ConfigResource.Type.BROKER, broker.idString());
    var config =
        awaitUnless(
            admin.describeConfigs(List.of(resource)).values().get(resource),
            AuthorizationException.class);
    ConfigEntry limit = config == null ? null : config.get("transaction.max.timeout.ms");
    if (limit != null
        && Long.parseLong(limit.value()) < settings.millis(Keys.TRANSACTION_TIMEOUT)) {
      throw new SettingException(
          Keys.TRANSACTION_TIMEOUT.key()
              + " must be at most the broker's "
              + limit.name()
              + " ("
              + Words.duration(Long.parseLong(limit.value()))
              + ")");
    }
  }

  private List<NewTopic> wantedTopics(int partitions) {
    List<NewTopic> topics =
        new ArrayList<>(
            List.of(topic(settings.get(Keys.SOURCE_TOPIC), partitions, Duration.ofDays(7))));
    for (RowKind kind : RowKind.values()) {
      Duration retention =
          switch (kind) {
            case DECISIONS, STANDINGS -> FOREVER;
            case DIAGNOSES -> Duration.ofDays(7);
            case BATCHES, FLEET, SESSIONS, DEAD_LETTERS -> Duration.ofDays(30);
          };
      topics.add(
          topic(settings.get(Keys.topic(kind)), kind == RowKind.FLEET ? 1 : partitions, retention));
    }
    return topics;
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

  private static <T> @Nullable T awaitUnless(
      @Nullable KafkaFuture<T> result, Class<? extends KafkaException> harmless)
      throws ExecutionException, InterruptedException {
    try {
      return requireNonNull(result).get();
    } catch (ExecutionException e) {
      if (harmless.isInstance(e.getCause())) {
        return null;
      }
      throw e;
    }
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
