package io.riskdiag.cli.doctor;

import io.riskdiag.core.Words;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.JobTopics;
import io.riskdiag.job.KafkaCluster;
import io.riskdiag.model.row.RowKind;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;

/** The checks of the Kafka cluster that takes the output. */
record OutputChecks(Settings settings, KafkaCluster cluster) {
  /** The most that a row can have; also what a stock producer sends at once. */
  private static final int MAX_ROW_BYTES = 1_000_000;

  String brokers() throws Exception {
    String id = cluster.id();
    return Words.count(cluster.admin().describeCluster().nodes().get().size(), "broker")
        + " of cluster "
        + id
        + " at "
        + cluster.access().servers();
  }

  String topics() throws Exception {
    Set<String> existing =
        cluster.describe(names()).stream().map(TopicDescription::name).collect(Collectors.toSet());
    for (RowKind kind : RowKind.values()) {
      String topic = settings.get(Keys.topic(kind));
      Optional<Config> config =
          existing.contains(topic)
              ? cluster.config(ConfigResource.Type.TOPIC, topic)
              : Optional.empty();
      if (config.isPresent()) {
        checkTopic(kind, topic, key -> config.get().get(key).value());
      }
    }
    List<String> missing = names().stream().filter(name -> !existing.contains(name)).toList();
    return missing.isEmpty()
        ? "all " + existing.size() + " exist, and keep what they must"
        : "the job will create " + String.join(", ", missing);
  }

  private static void checkTopic(RowKind kind, String topic, UnaryOperator<String> config) {
    if (config
        .apply(TopicConfig.CLEANUP_POLICY_CONFIG)
        .contains(TopicConfig.CLEANUP_POLICY_COMPACT)) {
      throw Checkup.problem(
          topic + " is compacted, which drops rows", "set its cleanup.policy to delete");
    }
    if (Long.parseLong(config.apply(TopicConfig.MAX_MESSAGE_BYTES_CONFIG)) < MAX_ROW_BYTES) {
      throw Checkup.problem(
          topic + " would refuse the largest rows, and the job would restart for ever",
          "set its max.message.bytes to " + MAX_ROW_BYTES + " or more");
    }
    if (JobTopics.isKeptForEver(kind)
        && !(config.apply(TopicConfig.RETENTION_MS_CONFIG).equals("-1")
            && config.apply(TopicConfig.RETENTION_BYTES_CONFIG).equals("-1"))) {
      throw Checkup.problem(
          topic + " is the audit trail, but expires",
          "set its retention.ms and retention.bytes to -1");
    }
  }

  String transactionTimeout() throws Exception {
    cluster.checkTransactionTimeout(settings.get(Keys.TRANSACTION_TIMEOUT));
    return Words.duration(settings.millis(Keys.TRANSACTION_TIMEOUT))
        + " covers a checkpoint, and is within the broker's limit";
  }

  /**
   * @param usualMs how long a running job keeps a transaction open
   */
  String openTransactions(long usualMs) throws Exception {
    List<String> ids =
        cluster
            .admin()
            .listTransactions(
                new ListTransactionsOptions().filterStates(List.of(TransactionState.ONGOING)))
            .all()
            .get()
            .stream()
            .map(TransactionListing::transactionalId)
            .toList();
    List<Map.Entry<String, TransactionDescription>> open =
        cluster.admin().describeTransactions(ids).all().get().entrySet().stream()
            .filter(
                entry ->
                    entry.getValue().transactionStartTimeMs().isPresent()
                        && entry.getValue().topicPartitions().stream()
                            .anyMatch(partition -> names().contains(partition.topic())))
            .sorted(
                Comparator.comparingLong(
                    entry -> entry.getValue().transactionStartTimeMs().getAsLong()))
            .toList();
    if (open.isEmpty()) {
      return "none on the output topics";
    }
    TransactionDescription oldest = open.get(0).getValue();
    long ageMs = System.currentTimeMillis() - oldest.transactionStartTimeMs().getAsLong();
    String found =
        open.size()
            + " open; the oldest, "
            + open.get(0).getKey()
            + ", for "
            + Words.roughly(ageMs);
    if (ageMs > usualMs) {
      throw Checkup.problem(
          found + ", and read_committed readers wait for it",
          "if the job is down, 'riskdiag restore' commits or aborts it; if it runs, see why its checkpoints are slow. The broker aborts it in "
              + Words.roughly(oldest.transactionTimeoutMs() - ageMs));
    }
    return found;
  }

  /**
   * How far the broker's clock is ahead of this machine's. Kafka shows its time only as the start
   * of a transaction, so this begins one that writes to no topic of the job, and aborts it.
   */
  long brokerAheadMs() throws Exception {
    String id = settings.get(Keys.JOB_NAME) + ":doctor";
    try (KafkaProducer<byte[], byte[]> producer =
        cluster.access().producer(Map.of(ProducerConfig.TRANSACTIONAL_ID_CONFIG, id))) {
      producer.initTransactions();
      producer.beginTransaction();
      long beforeMs = System.currentTimeMillis();
      producer.sendOffsetsToTransaction(
          Map.of(
              new TopicPartition(settings.get(Keys.topic(RowKind.FLEET)), 0),
              new OffsetAndMetadata(0)),
          new ConsumerGroupMetadata(id));
      long afterMs = System.currentTimeMillis();
      long brokerMs =
          cluster
              .admin()
              .describeTransactions(List.of(id))
              .description(id)
              .get()
              .transactionStartTimeMs()
              .orElseThrow();
      producer.abortTransaction();
      return brokerMs - Math.max(beforeMs, Math.min(afterMs, brokerMs));
    }
  }

  boolean hasFleetTopic() throws Exception {
    return !cluster.describe(List.of(settings.get(Keys.topic(RowKind.FLEET)))).isEmpty();
  }

  private List<String> names() {
    return Arrays.stream(RowKind.values()).map(kind -> settings.get(Keys.topic(kind))).toList();
  }
}
