package io.riskdiag.sinks;

import io.riskdiag.model.row.RowKind;
import java.io.Serializable;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Properties;
import org.apache.kafka.clients.producer.ProducerConfig;

/**
 * Where rows go.
 *
 * @param jobName starts every transactional id
 */
public record KafkaTarget(
    KafkaAccess cluster,
    String jobName,
    Duration transactionTimeout,
    EnumMap<RowKind, String> topics)
    implements Serializable {

  public Properties producerProperties() {
    Properties properties = new Properties();
    properties.setProperty(
        ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, Long.toString(transactionTimeout.toMillis()));
    // Readers see nothing before the commit, so waiting for full batches delays no one.
    properties.setProperty(ProducerConfig.LINGER_MS_CONFIG, "100");
    properties.setProperty(ProducerConfig.BATCH_SIZE_CONFIG, Integer.toString(128 * 1024));
    properties.setProperty(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
    return cluster.over(properties);
  }

  Fencing fencing() {
    return new Fencing(jobName);
  }
}
