package io.riskdiag.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.riskdiag.cli.embedded.EmbeddedKafka;
import io.riskdiag.model.row.RowKind;
import io.riskdiag.system.reference.RandomScenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code run} as a process, against a real broker with its stock transaction limits. */
class RunTest {
  private static final int PARTITIONS = 3;
  private static final String RUNNING = "Running as job (\\w+)";

  @TempDir Path folder;
  private EmbeddedKafka kafka;
  private Topics topics;
  private Map<String, String> settings = Map.of();
  private long sent;

  @BeforeEach
  void startBroker() throws Exception {
    kafka = EmbeddedKafka.start(folder.resolve("broker"), 0);
    topics = new Topics(kafka.address());
  }

  @AfterEach
  void stopBroker() throws IOException {
    topics.close();
    kafka.close();
  }

  private Launched run(int parallelism, String interval, String... more) throws IOException {
    List<Object> args =
        new ArrayList<>(
            List.of(
                "run",
                "-Dkafka.bootstrap-servers=" + kafka.address(),
                "-Dparallelism.default=" + parallelism,
                "-Dexecution.checkpointing.interval=" + interval,
                "-Dsource.idle-timeout=1h"));
    settings.forEach((key, value) -> args.add("-D" + key + "=" + value));
    args.addAll(List.of(more));
    return new Launched(folder, args.toArray());
  }

  private void send(List<?> events) throws Exception {
    for (Object event : events) {
      topics.send(Topics.INPUT, (int) (sent++ % PARTITIONS), event);
    }
    topics.flush();
  }

  private Launched runWithoutCheckpoints(int parallelism) throws IOException {
    return run(parallelism, "4min", "-Dexecution.checkpointing.min-pause=4min");
  }

  private void sendAndAwaitUncommittedRows(List<?> events) throws Exception {
    int before = topics.written(Topics.name(RowKind.DIAGNOSES)).size();
    send(events);
    await()
        .atMost(Launched.PATIENCE)
        .until(() -> topics.written(Topics.name(RowKind.DIAGNOSES)).size() > before + 100);
  }

  private void awaitCheckpointOfAllInput() {
    await()
        .atMost(Launched.PATIENCE)
        .ignoreExceptions()
        .until(() -> topics.consumed("riskdiag") == sent);
  }

  /** What {@code flink stop --drain} does. */
  private void drain(Launched job) throws Exception {
    Rig.drain(
        job.awaitText("REST API is at (\\S+)\\n"),
        job.awaitText(RUNNING),
        folder.resolve("drained").toUri());
    assertThat(job.awaitExit()).as(job.err()).isZero();
  }

  @Test
  void killedStoppedAndRescaledItCommitsExactlyTheRowsOfDiagnose() throws Exception {
    RandomScenario scenario = RandomScenario.of(3);
    settings = scenario.settings();
    List<JsonNode> events = scenario.inOrder();
    int quarter = events.size() / 4;
    topics.create(Topics.INPUT, PARTITIONS);

    send(events.subList(0, quarter));
    try (Launched first = run(2, "500ms")) {
      first.awaitText("Starting empty");
      awaitCheckpointOfAllInput();
    }
    // Killed with rows in open transactions.
    try (Launched second = runWithoutCheckpoints(3)) {
      second.awaitText("Resuming from .*chk-");
      second.awaitText(RUNNING);
      sendAndAwaitUncommittedRows(events.subList(quarter, 2 * quarter));
    }
    // Stopped with events that only the combiners hold.
    try (Launched third = runWithoutCheckpoints(1)) {
      third.awaitText(RUNNING);
      sendAndAwaitUncommittedRows(events.subList(2 * quarter, 3 * quarter));
      assertThat(third.stop()).isZero();
      assertThat(third.err()).contains("Stopped at");
      assertThat(third.out()).isEmpty();
    }
    try (Launched changed =
        run(
            1,
            "500ms",
            "-Doffsets.numbering="
                + ("continuous".equals(settings.get("offsets.numbering"))
                    ? "per-batch"
                    : "continuous"))) {
      assertThat(changed.awaitExit()).isEqualTo(2);
      assertThat(changed.err()).contains("offsets.numbering cannot change at a restore");
    }
    send(events.subList(3 * quarter, events.size()));
    try (Launched fourth = run(2, "500ms")) {
      fourth.awaitText("Resuming from .*savepoint-");
      awaitCheckpointOfAllInput();
      drain(fourth);
    }

    Diagnose file =
        Diagnose.run(
            folder.resolve("file"), Diagnose.write(folder.resolve("in.jsonl"), events), settings);
    assertThat(Schemas.RESULTS).allSatisfy(kind -> assertThat(file.rows(kind)).isNotEmpty());
    topics.assertSameAs(file, Schemas.RESULTS);
    assertThat(topics.written(Topics.name(RowKind.DIAGNOSES)).size())
        .as("the kill aborted some rows")
        .isGreaterThan(file.rows(RowKind.DIAGNOSES).size());
    try (Launched resumed =
        run(1, "500ms", "--from-savepoint=" + folder.resolve("drained").toFile().listFiles()[0])) {
      assertThat(resumed.awaitExit()).isEqualTo(2);
      assertThat(resumed.err()).contains("drained job");
    }
  }

  @Test
  void itCreatesItsTopicsAndSurvivesWhatProducersSend() throws Exception {
    long start = 1772352000000L;
    try (Launched job = run(1, "300ms")) {
      job.awaitText(RUNNING);
      for (Object message :
          Arrays.asList(
              Events.transaction("M", start, 0),
              null,
              "oops",
              Events.transaction("M", System.currentTimeMillis() + 3_600_000, 9),
              Events.transaction("M", start + 1, 2),
              Events.transaction("M", start + 70_000, 3))) {
        topics.send(Topics.INPUT, 0, message);
      }
      topics.flush();
      topics.sendAndAbort(Topics.INPUT, Events.transaction("M", start + 70_000, 3));
      await()
          .atMost(Launched.PATIENCE)
          .until(() -> topics.committed(RowKind.DIAGNOSES).size() == 2);
      topics.send(Topics.INPUT, 0, Events.transaction("M", start + 2, 1));
      topics.send(Topics.INPUT, 0, Events.transaction("M", start + 100_000, 4));
      await()
          .atMost(Launched.PATIENCE)
          .until(
              () ->
                  topics.committed(RowKind.DIAGNOSES).size() == 3
                      && topics.committed(RowKind.DEAD_LETTERS).size() == 2);

      try (Launched rival = run(1, "300ms")) {
        assertThat(rival.awaitExit()).isEqualTo(1);
        assertThat(rival.err()).contains("in use by another riskdiag run");
      }
    }

    assertThat(topics.committed(RowKind.DIAGNOSES))
        .extracting(
            row ->
                row.get("records")
                    + " "
                    + row.get("missing")
                    + " "
                    + row.get("late")
                    + " "
                    + row.get("duplicates"))
        .containsExactly("2 0 0 0", "2 1 0 0", "4 0 1 0");
    assertThat(topics.committed(RowKind.DEAD_LETTERS))
        .extracting(row -> row.get("reason").asText() + " " + row.get("source"))
        .containsExactly(
            "MALFORMED_JSON {\"topic\":\"merchant_risk_topic\",\"partition\":0,\"offset\":2}",
            "FUTURE_TIMESTAMP {\"topic\":\"merchant_risk_topic\",\"partition\":0,\"offset\":3}");
    for (RowKind forEver : List.of(RowKind.DECISIONS, RowKind.STANDINGS)) {
      ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, Topics.name(forEver));
      assertThat(
              topics
                  .admin
                  .describeConfigs(List.of(topic))
                  .all()
                  .get()
                  .get(topic)
                  .get("retention.ms")
                  .value())
          .isEqualTo("-1");
    }
  }

  @Test
  void aDecisionThatTheBrokerAbortedAfterItsSnapshotIsWrittenAgainOnce() throws Exception {
    long start = 1772352000000L;
    String decisions = Topics.name(RowKind.DECISIONS);
    Path savepoints = Files.createDirectory(folder.resolve("savepoints"));
    // A savepoint commits nothing, so this job dies between a snapshot and its commit.
    try (Launched job = runWithoutCheckpoints(1)) {
      job.awaitText(RUNNING);
      topics.send(
          Topics.INPUT,
          0,
          "{\"merchantId\":\"M\",\"timestamp\":"
              + start
              + ",\"type\":\"RISK_SCORE\",\"score\":95}");
      topics.send(Topics.INPUT, 0, Events.transaction("M", start + 70_000, 0));
      await().atMost(Launched.PATIENCE).until(() -> topics.written(decisions).size() == 1);
      new Launched(
              folder,
              "savepoint",
              "take",
              "--to",
              savepoints,
              "-Dkafka.bootstrap-servers=" + kafka.address())
          .succeed();
    }
    topics.abortOpenTransactions();
    assertThat(topics.committed(decisions)).isEmpty();

    for (boolean first : new boolean[] {true, false}) {
      try (Launched job =
          run(
              1,
              "300ms",
              "--roll-back",
              "--from-savepoint=" + savepoints.toFile().listFiles()[0])) {
        job.awaitText(RUNNING);
        assertThat(job.stop()).isZero();
        assertThat(job.err().contains("written again")).as(job.err()).isEqualTo(first);
      }
      assertThat(topics.committed(RowKind.DECISIONS))
          .extracting(row -> row.get("decisionId").asText())
          .containsExactly("M:1772352030");
      assertThat(topics.committed(RowKind.STANDINGS)).hasSize(1);
      assertThat(topics.committed(RowKind.DIAGNOSES))
          .extracting(row -> row.get("criticalStreak").asInt())
          .containsExactly(1, 2);
    }
  }
}
