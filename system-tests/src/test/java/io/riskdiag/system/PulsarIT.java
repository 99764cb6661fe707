package io.riskdiag.system;

import static io.riskdiag.system.Events.START;
import static io.riskdiag.system.Events.transaction;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.riskdiag.cli.run.Deployment;
import io.riskdiag.job.config.JobConfig;
import io.riskdiag.job.source.stream.Bookmark;
import io.riskdiag.model.row.RowKind;
import io.riskdiag.system.reference.RandomScenario;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.pulsar.common.policies.data.RetentionPolicies;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PulsarIT extends ClockCases {
  @TempDir static Path data;
  private static Pulsar pulsar;
  private int sent;

  @BeforeAll
  static void startPulsar() throws Exception {
    pulsar = new Pulsar(data);
  }

  @AfterAll
  static void stopPulsar() throws IOException {
    pulsar.close();
  }

  @Override
  Upstream upstream() {
    return pulsar.fresh();
  }

  @Test
  void partitionedAndPlainTopicsTogetherGiveTheRowsOfAFile() throws Exception {
    RandomScenario scenario = RandomScenario.of(3);
    String plain = "persistent://public/default/plain";
    rig.settings.putAll(scenario.settings());
    rig.settings.putAll(
        Map.of("source.topic", pulsar.topic() + "," + plain, "parallelism.default", "2"));
    pulsar.partitions(2);
    pulsar.sendTo(plain, null);
    pulsar.sendTo(plain, "junk");
    for (JsonNode event : scenario.inOrder()) {
      pulsar.sendTo(sent++ % 3 == 2 ? plain : pulsar.topic() + "-partition-" + (sent % 2), event);
    }
    pulsar.flush();
    rig.start().drain();

    rig.topics.assertSameAs(rig.file(scenario.events()), Schemas.RESULTS);
    assertThat(
            texts(rig.topics.committed(RowKind.DEAD_LETTERS), "source/topic", "source/messageId"))
        .singleElement()
        .asString()
        .matches(plain + " \\d+:0:1");
    assertThat(rig.call("check-input").failed())
        .contains(scenario.events().size() + " events read, 1 message with a fault, 1 empty");
    assertThat(rig.call("dead-letters", "--resend").succeeded()).contains("Sent 1 message");
    assertThat(rig.call("check-input").failed()).contains("2 messages with a fault");
  }

  private void sendBatches(int count) throws Exception {
    pulsar.sendAll(
        2,
        Stream.generate(() -> transaction("M", START, sent++).toString())
            .limit(2L * count * Pulsar.BATCH)
            .toList());
  }

  private void assertEachRecordCountedOnce(int reports) {
    assertThat(texts(rig.awaitRows(RowKind.BATCHES, reports), "records", "duplicates", "missing"))
        .hasSize(reports)
        .containsOnly(sent + " 0 0");
  }

  @Test
  void crashesWithinAProducersBatchRescalingAndRollbacksLoseAndRepeatNothing() throws Exception {
    rig.settings.put("execution.checkpointing.interval", "50ms");
    pulsar.partitions(2);
    String nothingRead = rig.start().stop();

    int withinBatch = 0;
    for (int round = 0; withinBatch < 2; round++) {
      assertThat(round).as("rounds until two crashes came within a batch").isLessThan(20);
      sendBatches(100);
      rig.settings.put("parallelism.default", Integer.toString(1 + round % 3));
      List<Bookmark> before = newest();
      Rig.Job job = rig.launch(null, line -> {});
      job.awaitPositions(positions -> !positions.equals(before));
      job.crash();
      withinBatch +=
          newest().stream()
                  .anyMatch(mark -> mark.next() != null && mark.next().index() < Pulsar.BATCH)
              ? 1
              : 0;
    }
    rig.start().stop();
    String restoredAndIdle = rig.start().stop();
    sendBatches(2);
    rig.start().drain();
    assertEachRecordCountedOnce(1);

    rig.startFrom(restoredAndIdle, "--roll-back").drain();
    rig.startFrom(nothingRead, "--roll-back").drain();
    assertEachRecordCountedOnce(3);
  }

  private List<Bookmark> newest() throws Exception {
    return Deployment.of(JobConfig.of(rig.settings)).store().newest().orElseThrow().bookmarks();
  }

  @Test
  void aDeletedPositionStopsTheJobButTheDeletionOfWhatWasReadDoesNot() throws Exception {
    String partition = pulsar.topic() + "-partition-0";
    pulsar.partitions(1);
    assertThat(rig.call("doctor").succeeded()).contains(pulsar.topic() + " is kept for ever");
    pulsar.sendAll(1, List.of(transaction("M", START, 0)));
    pulsar.admin.topics().unload(partition);
    pulsar.sendAll(1, List.of(transaction("M", START, 1)));
    pulsar.admin.topics().unload(partition);
    rig.start().stop();
    pulsar.admin.topicPolicies().setRetention(pulsar.topic(), new RetentionPolicies(0, 0));
    await()
        .atMost(Launched.PATIENCE)
        .until(() -> rig.call("doctor").out().contains("keeps nothing that was read"));
    pulsar.admin.topics().trimTopic(partition);
    assertThat(rig.call("restore", "--dry-run").succeeded()).contains("holds all 1 position");

    pulsar.sendAll(1, List.of(transaction("M", START, 2)));
    pulsar.admin.topics().unload(partition);
    // The loss comes after the checks and before the job reads.
    Rig.Job overtaken =
        rig.launch(null, line -> pulsar.admin.topics().truncateAsync(partition).join());
    assertThatThrownBy(() -> overtaken.awaitLine("never said"))
        .hasMessageContaining(
            "the broker deleted the messages of persistent://public/default/" + partition);
    overtaken.crash();
    pulsar.sendAll(1, List.of(transaction("M", START, 3)));
    assertThat(rig.call("restore").failed()).contains("--skip-deleted");
    rig.start("--skip-deleted").drain();
    assertThat(texts(rig.awaitRows(RowKind.BATCHES, 1), "records", "missing"))
        .containsExactly("3 1");
  }

  @Test
  void aTokenReachesNoLog() throws Exception {
    pulsar.partitions(1);
    pulsar.sendAll(1, List.of(transaction("M", START, 0)));
    rig.settings.putAll(
        Map.of(
            "pulsar.client.authPluginClassName",
            "org.apache.pulsar.client.impl.auth.AuthenticationToken",
            "pulsar.client.authParams",
            "token:${SECRET:-hush-hush}",
            "pulsar.client.tlsTrustStorePassword",
            "${SECRET:-hush-hush}"));
    try (Launched job =
        new Launched(
            Map.of("RISKDIAG_LOG", "debug"),
            folder,
            Call.words(Launched.LAUNCHER, "run", rig.settings))) {
      job.awaitText("Completed checkpoint 3");
      assertThat(job.stop()).isZero();
      assertThat(job.err().lines())
          .anyMatch(line -> line.contains("Subscribed to topic"))
          .noneMatch(line -> line.contains("hush-hush"));
    }
  }
}
