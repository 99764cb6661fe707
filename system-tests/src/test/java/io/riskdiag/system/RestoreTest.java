package io.riskdiag.system;

import static io.riskdiag.system.Events.MINUTE;
import static io.riskdiag.system.Events.START;
import static io.riskdiag.system.Events.criticalScore;
import static io.riskdiag.system.Events.transaction;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.riskdiag.model.row.RowKind;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The ways in which a restore goes wrong for jobs like this one. */
class RestoreTest extends OnRig {
  @Test
  void noWindowIsWrittenTwiceAndADrainRaisesNothing() throws Exception {
    Rig.Job first = rig.start();
    rig.send(
        criticalScore("old", START),
        transaction("old", START + 70_000, 0).put("expectedOffset", 50));
    rig.awaitRows(RowKind.FLEET, 2);
    first.stop();

    rig.settings.put("parallelism.default", "2");
    rig.send(transaction("new", START + 1, 0));
    rig.start().drain();

    assertThat(texts(rig.awaitRows(RowKind.FLEET, 4), "windowEnd", "merchants", "stalled"))
        .containsExactly(
            "2026-03-01T08:00:30Z 1 0",
            "2026-03-01T08:01:00Z 1 0",
            "2026-03-01T08:01:30Z 2 0",
            "2026-03-01T08:02:00Z 2 0");
    assertThat(texts(rig.topics.committed(RowKind.DIAGNOSES), "merchantId", "windowEnd", "late"))
        .filteredOn(row -> row.startsWith("new"))
        .containsExactly("new 2026-03-01T08:01:30Z 1", "new 2026-03-01T08:02:00Z 1");
    assertThat(texts(rig.topics.committed(RowKind.DECISIONS), "status")).containsExactly("PENDING");
  }

  @Test
  void anOlderSnapshotNeedsAFlagAndAnEmptyStartAnother() throws Exception {
    assertThat(rig.call("restore").failed()).contains("there is no snapshot of riskdiag");
    Rig.Job job = rig.start();
    rig.send(transaction("M", START, 0), transaction("M", START + 45_000, 1));
    rig.awaitRows(RowKind.FLEET, 1);
    job.awaitAllRead();
    String older = rig.call("savepoint", "take").succeeded().strip();
    rig.send(criticalScore("M", START + 50_000), transaction("M", START + 100_000, 2));
    rig.awaitRows(RowKind.FLEET, 3);
    String newest = job.stop();
    rig.send(transaction("M", START + 101_000, 3));

    assertThat(rig.call("savepoint", "list").succeeded())
        .containsSubsequence("2026-03-01T08:01:30Z", newest, "2026-03-01T08:00:30Z", older);
    assertThat(
            rig.call("restore", "--dry-run", "-Drules.gap.ratio=0.1", "-Djob.name=riskdiag")
                .succeeded())
        .contains(
            newest,
            "with changes: rules.gap.ratio from the default to 0.1",
            "holds all 1 position; 1 message will be read",
            "No committed window or decision repeats");
    assertThat(rig.call("restore", older).failed())
        .contains(
            "there is a newer snapshot, " + newest,
            "2 slide ends up to 2026-03-01T08:01:30Z",
            "M:1772352060 PENDING",
            "--roll-back");
    Call changed = rig.call("restore", "--dry-run", "-Dwindow.size=10min");
    assertThat(changed.exit()).isEqualTo(2);
    assertThat(changed.err()).contains("window.size cannot change at a restore");

    Rig.Job again = rig.startFrom(older, "--roll-back");
    assertThat(texts(rig.awaitRows(RowKind.DECISIONS, 2), "decisionId"))
        .containsExactly("M:1772352060", "M:1772352060");
    again.awaitAllRead();
    again.crash();
    assertThat(rig.call("restore", "--dry-run").succeeded()).contains("chk-");

    rig.settings.put("execution.checkpointing.dir", folder.resolve("mistyped").toString());
    assertThatThrownBy(rig::start)
        .hasMessageContaining("would put every merchant back at LOW")
        .hasMessageContaining("--allow-empty");
  }

  @Test
  void deletedInputStopsTheJobUntilItIsToldToSkip() throws Exception {
    Rig.Job job = rig.start();
    rig.send(transaction("M", START, 0));
    job.stop();
    rig.send(
        transaction("M", START + 1, 1),
        transaction("M", START + 2, 2),
        transaction("M", START + 3, 3));

    // Retention strikes after the checks and before the first fetch.
    Rig.Job overtaken =
        rig.launch(
            null,
            line -> {
              try {
                rig.topics.deleteBefore(Topics.INPUT, 0, 3);
              } catch (Exception e) {
                throw new IllegalStateException(e);
              }
            });
    String lost = "deleted offsets 1 to 2 of merchant_risk_topic-0";
    assertThatThrownBy(() -> overtaken.awaitLine("never said")).hasMessageContaining(lost);
    overtaken.crash();
    assertThat(rig.call("restore").failed()).contains(lost, "--skip-deleted");
    assertThat(rig.call("doctor").failed()).contains(lost);
    assertThat(rig.topics.committed(RowKind.DIAGNOSES)).isEmpty();

    rig.start("--skip-deleted").drain();
    assertThat(texts(rig.awaitRows(RowKind.BATCHES, 1), "records", "missing"))
        .containsExactly("2 2");
  }

  @Test
  void theDeletionOfATrailingTransactionMarkerIsNoLoss() throws Exception {
    Rig.Job job = rig.start();
    try (var upstream =
        rig.topics.openTransaction("upstream", Topics.INPUT, transaction("M", START, 0))) {
      upstream.commitTransaction();
    }
    await()
        .atMost(Launched.PATIENCE)
        .until(
            () ->
                rig.call("restore", "--dry-run")
                    .out()
                    .contains("position; 0 messages will be read"));
    job.stop();
    rig.topics.deleteBefore(Topics.INPUT, 0, 2);
    assertThat(rig.call("restore", "--dry-run").succeeded()).contains("holds all 1 position");
  }

  @Test
  void aSavepointOutlivesItsTransactionalIds() throws Exception {
    List<JsonNode> events =
        List.of(
            criticalScore("M", START),
            transaction("M", START + 70_000, 0),
            Events.success("M", START + 80_000, "M:1772352030"));
    // No checkpoint commits these rows, so the savepoint names their transactions.
    rig.settings.put("execution.checkpointing.interval", "4min");
    rig.settings.put("execution.checkpointing.min-pause", "4min");
    Rig.Job job = rig.start();
    rig.send(events.get(0), events.get(1));
    await()
        .atMost(Launched.PATIENCE)
        .until(() -> rig.topics.written(Topics.name(RowKind.DECISIONS)).size() == 1);
    rig.call("savepoint", "stop").succeeded();
    rig.awaitRows(RowKind.DECISIONS, 1);
    job.crash();

    rig.restartBroker(
        Map.of(
            "transactional.id.expiration.ms",
            "1",
            "transaction.remove.expired.transaction.cleanup.interval.ms",
            "100"));
    await()
        .atMost(Launched.PATIENCE)
        .ignoreExceptions()
        .until(() -> rig.topics.admin.listTransactions().all().get().isEmpty());
    rig.restartBroker(Map.of());
    rig.settings.put("execution.checkpointing.interval", "300ms");
    rig.settings.remove("execution.checkpointing.min-pause");
    rig.send(events.get(2));
    rig.start().drain();
    rig.topics.assertSameAs(rig.file(events), Schemas.RESULTS);
  }

  @Test
  void afterRetentionOnlyStandingsRemain() throws Exception {
    Rig.Job job = rig.start();
    rig.send(
        criticalScore("M", START),
        transaction("M", START, 0),
        transaction("M", START, 3),
        Events.success("M", START + MINUTE, "M:1772352030"),
        transaction("clock", START + 11 * 60 * MINUTE, 0));
    rig.awaitRows(RowKind.SESSIONS, 1);
    String before = job.stop();
    assertThat(rig.call("savepoint", "inspect", before, "--merchant", "M").succeeded())
        .contains(
            "merchant_risk_topic-0  5",
            "1 MEDIUM",
            "Merchant M: tier MEDIUM",
            "1 ledger",
            "INCOMPLETE",
            "1-2",
            "M:1772352030  MIGRATED");

    job = rig.start();
    rig.send(transaction("clock", START + 25 * 60 * MINUTE, 1));
    rig.awaitRows(RowKind.SESSIONS, 2);
    JsonNode merchant =
        rig.call("savepoint", "inspect", job.stop(), "--merchant", "M", "--json")
            .json()
            .get("merchant");
    assertThat(merchant.get("ledgers")).isEmpty();
    assertThat(merchant.at("/standing/tier").asText()).isEqualTo("MEDIUM");
    assertThat(merchant.get("history")).hasSize(1);
  }
}
