package io.riskdiag.system;

import static io.riskdiag.system.Events.START;
import static io.riskdiag.system.Events.transaction;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.riskdiag.job.JobTopics;
import io.riskdiag.job.config.JobConfig;
import io.riskdiag.model.row.RowKind;
import io.riskdiag.sinks.TopicReader;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;

/** What the brokers' limits and other clients do to the job's output, and what the doctor says. */
class DeliveryTest extends OnRig {
  @Test
  void aTransactionTimeoutAboveTheBrokersLimitIsRefusedBeforeTheStart() throws Exception {
    rig.restartBroker(Map.of("transaction.max.timeout.ms", "720000"));
    String refusal =
        "kafka.transaction-timeout must be at most the broker's transaction.max.timeout.ms (12min)";
    assertThatThrownBy(rig::start).hasMessage(refusal);
    assertThat(rig.call("doctor").failed()).contains(refusal);
  }

  @Test
  void twoDeploymentsWithOneNameAreToldSo() throws Exception {
    rig.settings.put("execution.checkpointing.interval", "4min");
    rig.settings.put("execution.checkpointing.min-pause", "4min");
    Rig.Job first = rig.start();
    rig.send(transaction("M", START, 0), transaction("M", START + 45_000, 1));
    await()
        .atMost(Launched.PATIENCE)
        .until(() -> !rig.topics.written(Topics.name(RowKind.FLEET)).isEmpty());
    rig.settings.put("execution.checkpointing.dir", folder.resolve("rival").toString());
    rig.start();

    AtomicLong offset = new AtomicLong(2);
    await()
        .pollInSameThread()
        .atMost(Launched.PATIENCE)
        .until(
            () -> {
              rig.send(transaction("M", START + 45_000 * offset.get(), offset.getAndIncrement()));
              return first.hasSaid("another deployment also has the job.name riskdiag");
            });
  }

  @Test
  void theDoctorFindsABlockingTransactionAndTopicsThatLoseRows() throws Exception {
    rig.settings.put("execution.checkpointing.interval", "10min");
    rig.settings.put("execution.checkpointing.timeout", "1min");
    assertThat(rig.call("doctor").succeeded())
        .contains("the job will create merchant_risk_topic", "it has no snapshot yet");
    JobTopics.createMissing(JobConfig.of(rig.settings).settings(), 1);
    assertThat(rig.call("doctor").succeeded().lines())
        .hasSize(8)
        .anyMatch(line -> line.contains("in step with"));

    rig.settings.put("execution.checkpointing.interval", "10ms");
    ConfigResource decisions =
        new ConfigResource(ConfigResource.Type.TOPIC, Topics.name(RowKind.DECISIONS));
    rig.topics
        .admin
        .incrementalAlterConfigs(
            Map.of(
                decisions,
                List.of(
                    new AlterConfigOp(
                        new ConfigEntry("retention.ms", "604800000"), AlterConfigOp.OpType.SET))))
        .all()
        .get();
    try (var dead = rig.topics.openTransaction("riskdiag:decisions-0-7", decisions.name(), "{}")) {
      await()
          .atMost(Launched.PATIENCE)
          .untilAsserted(
              () ->
                  assertThat(rig.call("doctor").failed())
                      .containsPattern(
                          "FAIL +open transactions +1 open; the oldest, riskdiag:decisions-0-7, for \\d+s.*riskdiag restore")
                      .contains("merchant_risk_decisions is the audit trail, but expires"));
    }
    rig.settings.put(
        "execution.checkpointing.dir", Files.createFile(folder.resolve("file")).toString());
    assertThat(rig.call("doctor").failed())
        .containsPattern("FAIL +checkpoint folder +cannot write");
  }

  @Test
  void noMessageAndNoRowIsTooLargeAndRowsCarryTheTimeOfWriting() throws Exception {
    long beganMs = System.currentTimeMillis();
    Rig.Job job = rig.start();
    // Control characters take six bytes each in JSON.
    String id = "x" + "\u0001".repeat(254) + "x";
    rig.send(
        null,
        new byte[] {'{', (byte) 0xFF, '}'},
        "\u0001".repeat(1_000_000),
        transaction("M", START, 0).put("pad", "x".repeat(3 << 20)),
        "{\"a\":" + "[".repeat(50_000));
    for (int i = 0; i < 100; i++) {
      rig.send(
          Events.command(id, START, id.substring(3) + i, "HOLD")
              .put("note", "x" + "\u0001".repeat(9000)));
    }
    job.drain();

    assertThat(
            texts(rig.awaitRows(RowKind.DEAD_LETTERS, 4), "source/offset", "reason", "payloadCut"))
        .containsExactly(
            "1 MALFORMED_JSON false",
            "2 MALFORMED_JSON true",
            "3 TOO_LARGE true",
            "4 TOO_LARGE false");
    assertThat(
            rig.awaitRows(RowKind.STANDINGS, 1).stream()
                .mapToInt(row -> row.get("commands").size())
                .sum())
        .isEqualTo(100);
    try (TopicReader reader =
        JobTopics.reader(JobConfig.of(rig.settings).settings(), RowKind.values())) {
      reader.toEnd(
          record -> {
            assertThat(record.value().length).isLessThan(1_000_000);
            assertThat(record.timestamp()).isGreaterThanOrEqualTo(beganMs);
          });
    }
  }
}
