package io.riskdiag.cli.demo;

import io.riskdiag.cli.Tables;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.model.json.RowReader;
import io.riskdiag.model.row.Decision;
import io.riskdiag.model.row.Diagnosis;
import io.riskdiag.model.row.Finding;
import io.riskdiag.model.row.RowKind;
import io.riskdiag.model.row.Severity;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * Reads the committed diagnoses and decisions, and prints each finding when it appears or worsens.
 */
final class Ticker implements AutoCloseable {
  private record Seen(String merchantId, Finding.Code code, Severity severity) {}

  private record Line(Instant at, String text) {}

  private final Set<Seen> seen = new HashSet<>();
  private final KafkaConsumer<byte[], byte[]> consumer;
  private final String decisionsTopic;
  private final PrintWriter out;

  Ticker(Settings settings, PrintWriter out) {
    this.out = out;
    decisionsTopic = settings.get(Keys.topic(RowKind.DECISIONS));
    consumer =
        new KafkaConsumer<>(
            Map.<String, Object>of(
                ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG, settings.get(Keys.BOOTSTRAP_SERVERS),
                ConsumerConfig.GROUP_ID_CONFIG, "demo-ticker",
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 100_000,
                ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed",
                ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest"),
            new ByteArrayDeserializer(),
            new ByteArrayDeserializer());
    consumer.subscribe(List.of(settings.get(Keys.topic(RowKind.DIAGNOSES)), decisionsTopic));
  }

  /** Prints what arrives within the time, and returns the decisions among it that are pending. */
  List<Decision> poll(Duration wait) {
    List<Line> lines = new ArrayList<>();
    List<Decision> pending = new ArrayList<>();
    for (ConsumerRecord<byte[], byte[]> record : consumer.poll(wait)) {
      if (record.topic().equals(decisionsTopic)) {
        Decision decision = RowReader.read(Decision.class, record.value());
        lines.add(new Line(decision.updatedAt(), Tables.line(decision)));
        if (decision.status() == Decision.Status.PENDING) {
          pending.add(decision);
        }
        continue;
      }
      Diagnosis diagnosis = RowReader.read(Diagnosis.class, record.value());
      for (Finding finding : diagnosis.findings()) {
        if (seen.add(new Seen(diagnosis.merchantId(), finding.code(), finding.severity()))) {
          lines.add(
              new Line(
                  diagnosis.windowEnd(),
                  Tables.line(
                      diagnosis.windowEnd(),
                      diagnosis.merchantId(),
                      finding.severity(),
                      Tables.findings(List.of(finding)))));
        }
      }
    }
    lines.stream().sorted(Comparator.comparing(Line::at)).forEach(line -> out.println(line.text));
    return pending;
  }

  @Override
  public void close() {
    consumer.close(Duration.ZERO);
  }
}
