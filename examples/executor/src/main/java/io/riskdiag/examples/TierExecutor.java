package io.riskdiag.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Applies pending decisions and answers them. Its payment system is a folder with a file for each
 * merchant. Run it with the brokers and that folder as arguments.
 *
 * <p>A decision can arrive twice, after a crash here or a rollback of the job. So its id is stored
 * in one step with the tier, and a decision that is known is answered again but not applied again.
 */
public final class TierExecutor {
  private static final ObjectMapper JSON = new ObjectMapper();

  private TierExecutor() {}

  public static void main(String[] args) throws Exception {
    Map<String, Object> client =
        Map.of(
            "bootstrap.servers",
            args[0],
            "group.id",
            "tier-executor",
            "isolation.level",
            "read_committed",
            "auto.offset.reset",
            "earliest",
            "enable.auto.commit",
            false);
    Path folder = Files.createDirectories(Path.of(args[1]));
    try (var decisions =
            new KafkaConsumer<>(client, new StringDeserializer(), new StringDeserializer());
        var results = new KafkaProducer<>(client, new StringSerializer(), new StringSerializer())) {
      decisions.subscribe(List.of("merchant_risk_decisions"));
      Map<String, JsonNode> latest = new HashMap<>();
      while (true) {
        for (ConsumerRecord<String, String> record : decisions.poll(Duration.ofSeconds(1))) {
          latest.put(record.key(), JSON.readTree(record.value()));
        }
        // In a backlog, a later record can say that a decision timed out or was superseded.
        if (latest.isEmpty()
            || decisions.assignment().stream()
                .anyMatch(partition -> decisions.currentLag(partition).orElse(1) > 0)) {
          continue;
        }
        for (JsonNode decision : latest.values()) {
          if (decision.path("status").asText().equals("PENDING")) {
            apply(decision, folder);
            results
                .send(
                    new ProducerRecord<>(
                        "merchant_risk_topic",
                        decision.path("merchantId").asText(),
                        success(decision)))
                .get();
          }
        }
        latest.clear();
        decisions.commitSync();
      }
    }
  }

  /**
   * The file's lines are "tier decisionId", and its last is the merchant's tier. In a database,
   * this is one transaction.
   */
  private static void apply(JsonNode decision, Path folder) throws IOException {
    Path file =
        folder.resolve(
            UUID.nameUUIDFromBytes(decision.path("merchantId").asText().getBytes(UTF_8))
                .toString());
    List<String> moves = new ArrayList<>(Files.exists(file) ? Files.readAllLines(file) : List.of());
    String move = decision.path("toTier").asText() + " " + decision.path("decisionId");
    if (!moves.contains(move)) {
      moves.add(move);
      Files.move(Files.write(folder.resolve("next"), moves), file, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  private static String success(JsonNode decision) {
    return JSON.createObjectNode()
        .put("type", "MIGRATION_RESULT")
        .put("merchantId", decision.path("merchantId").asText())
        .put("timestamp", System.currentTimeMillis())
        .put("decisionId", decision.path("decisionId").asText())
        .put("outcome", "SUCCEEDED")
        .toString();
  }
}
