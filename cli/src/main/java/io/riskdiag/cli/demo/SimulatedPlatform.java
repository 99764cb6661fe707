package io.riskdiag.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.Failure;
import io.riskdiag.model.row.Decision;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * The payment platform of the demo: a fleet of merchants, and an executor that confirms decisions.
 */
final class SimulatedPlatform implements AutoCloseable {
  /** Enough that the faulty ones are not taken for an incident of the platform. */
  private static final int STEADY_MERCHANTS = 14;

  private static final long SECOND_MS = 1000;

  private final List<SimulatedMerchant> merchants = new ArrayList<>();
  private final KafkaProducer<byte[], byte[]> producer;
  private final String topic;
  private long clockMs;
  private boolean hasConfirmed;
  private volatile @Nullable Exception failure;

  SimulatedPlatform(Settings settings, long presentMs, Duration backfill) {
    producer =
        new KafkaProducer<>(
            Map.<String, Object>of(
                ProducerConfig.BOOTSTRAP_SERVERS_CONFIG,
                settings.get(Keys.BOOTSTRAP_SERVERS),
                ProducerConfig.LINGER_MS_CONFIG,
                20),
            new ByteArraySerializer(),
            new ByteArraySerializer());
    topic = settings.get(Keys.SOURCE_TOPICS).get(0);
    clockMs = presentMs - backfill.toMillis();
    for (Fault fault : Fault.values()) {
      for (int i = 1; i <= (fault == Fault.NONE ? STEADY_MERCHANTS : 1); i++) {
        merchants.add(
            new SimulatedMerchant(
                fault.merchantId + (fault == Fault.NONE ? "-" + i : ""),
                fault,
                presentMs,
                this::send));
      }
    }
  }

  int merchants() {
    return merchants.size();
  }

  boolean hasConfirmed() {
    return hasConfirmed;
  }

  /** Sends all that happens until this time. */
  void runUntil(long timeMs) {
    for (; clockMs < timeMs; clockMs += SECOND_MS) {
      merchants.forEach(merchant -> merchant.tick(clockMs));
    }
    Exception failed = failure;
    if (failed != null) {
      throw new Failure("the demo could not send its events", failed);
    }
  }

  /** Answers a decision at the platform's present time. */
  void confirm(Decision decision) {
    send(
        SimulatedMerchant.event("MIGRATION_RESULT", decision.merchantId(), clockMs)
            .put("decisionId", decision.decisionId())
            .put("outcome", "SUCCEEDED"));
    hasConfirmed = true;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // the callback has the outcome
  private void send(ObjectNode event) {
    producer.send(
        new ProducerRecord<>(
            topic,
            event.get("merchantId").asText().getBytes(UTF_8),
            event.toString().getBytes(UTF_8)),
        (sent, error) -> {
          if (error != null) {
            failure = error;
          }
        });
  }

  @Override
  public void close() {
    producer.close(Duration.ofSeconds(5));
  }
}
