package io.riskdiag.system;

import static io.riskdiag.system.Events.MINUTE;
import static io.riskdiag.system.Events.START;
import static io.riskdiag.system.Events.transaction;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.riskdiag.job.source.stream.Bookmark;
import io.riskdiag.model.row.RowKind;
import io.riskdiag.system.reference.RandomScenario;
import io.riskdiag.system.reference.Rows;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The stream clock and the start positions, which are the same on every broker. */
abstract class ClockCases extends OnRig {
  Upstream upstream;

  abstract Upstream upstream() throws Exception;

  @BeforeEach
  final void readFromUpstream() throws Exception {
    upstream = upstream();
    rig.settings.putAll(upstream.settings());
  }

  final void useShortTimes() {
    rig.settings.putAll(
        Map.of(
            "window.slide",
            "1s",
            "window.size",
            "3s",
            "offsets.grace",
            "1s",
            "window.out-of-orderness",
            "500ms",
            "source.idle-timeout",
            "1s",
            "rules.stall.after",
            "1s",
            "migration.confirm-timeout",
            "2s"));
  }

  /** For where the passing of time is itself what must have no effect. */
  static void awaitWallClock(long timeMs) {
    await().atMost(Launched.PATIENCE).until(() -> System.currentTimeMillis() > timeMs);
  }

  @Test
  final void threeRecordsOnAQuietTopicGetTheirDiagnosisStallAndTimeout() throws Exception {
    useShortTimes();
    rig.settings.put("parallelism.default", "3");
    upstream.partitions(2);
    long now = System.currentTimeMillis();
    upstream.sendAll(
        1,
        List.of(
            transaction("M", now, 0),
            transaction("M", now, 2).put("expectedOffset", 9),
            Events.criticalScore("M", now),
            "junk"));
    rig.start();

    assertThat(texts(rig.awaitRows(RowKind.BATCHES, 1), "records", "missing", "lag"))
        .containsExactly("2 1 7");
    assertThat(texts(rig.awaitRows(RowKind.DIAGNOSES, 3), "findings/1/code")).endsWith("STALL");
    assertThat(texts(rig.awaitRows(RowKind.DECISIONS, 2), "status", "reason"))
        .containsExactly("PENDING ", "FAILED TIMEOUT");
  }

  @Test
  final void windowsFireBesideAnEmptyPartitionAndAReaderWithNone() throws Exception {
    rig.settings.putAll(Map.of("parallelism.default", "3", "source.idle-timeout", "2s"));
    upstream.partitions(2);
    rig.start();
    AtomicLong sent = new AtomicLong();
    await()
        .atMost(Launched.PATIENCE)
        .until(
            () -> {
              upstream.sendAll(
                  1,
                  List.of(transaction("M", START + sent.get() * 10_000, sent.getAndIncrement())));
              return !rig.topics.committed(RowKind.DIAGNOSES).isEmpty();
            });
  }

  @Test
  final void anOldBacklogHasNoLateRecordAndTheRowsOfAFile() throws Exception {
    RandomScenario scenario = RandomScenario.of(7);
    rig.settings.putAll(scenario.settings());
    rig.settings.putAll(Map.of("parallelism.default", "2", "source.idle-timeout", "1ms"));
    upstream.partitions(3);
    upstream.sendAll(3, scenario.inOrder());
    List<JsonNode> file = rig.file(scenario.events()).rows(RowKind.DIAGNOSES);
    String last = Collections.max(texts(file, "windowEnd"));
    rig.start();

    List<JsonNode> stream =
        rig.awaitRows(
            RowKind.DIAGNOSES,
            rows ->
                rows.stream()
                        .filter(row -> row.get("windowEnd").asText().compareTo(last) <= 0)
                        .count()
                    >= file.size());
    Rows.assertMatch(
        "diagnoses",
        file,
        stream.stream().filter(row -> row.get("windowEnd").asText().compareTo(last) <= 0).toList());
  }

  @Test
  final void theClockStandsStillWhileTheBrokerIsDown() throws Exception {
    rig.settings.put("source.idle-timeout", "15s");
    List<JsonNode> events =
        List.of(
            transaction("M", START, 0).put("expectedOffset", 50),
            transaction("M", START + 45_000, 1),
            transaction("M", START + 50_000, 2),
            transaction("M", START + 100_000, 3));
    upstream.partitions(1);
    upstream.sendAll(1, events.subList(0, 2));
    rig.start();
    rig.awaitRows(RowKind.DIAGNOSES, 1);
    upstream.stop();
    awaitWallClock(System.currentTimeMillis() + 16_000);
    upstream.start();
    upstream.sendAll(1, events.subList(2, 4));

    // Once the broker is back and the topic is silent, the clock does go on.
    List<JsonNode> file = rig.file(events).rows(RowKind.DIAGNOSES);
    Rows.assertMatch(
        "diagnoses", file, rig.awaitRows(RowKind.DIAGNOSES, file.size()).subList(0, file.size()));
  }

  @Test
  final void aRecordFromTheFutureMakesNoOtherLate() throws Exception {
    upstream.partitions(1);
    long now = System.currentTimeMillis();
    upstream.sendAll(
        1,
        List.of(
            transaction("past", now - 2 * MINUTE, 0),
            transaction("ahead", now + 9 * MINUTE, 0),
            transaction("far", now + 60 * MINUTE, 0)));
    Rig.Job job = rig.start();
    rig.awaitRows(RowKind.DIAGNOSES, 1);
    upstream.sendAll(1, List.of(transaction("M", System.currentTimeMillis(), 0)));
    job.drain();

    assertThat(texts(rig.awaitRows(RowKind.DIAGNOSES, 22), "merchantId", "late"))
        .containsOnly("past 0", "ahead 0", "M 0");
    assertThat(texts(rig.topics.committed(RowKind.DEAD_LETTERS), "reason"))
        .containsExactly("FUTURE_TIMESTAMP");
  }

  @Test
  final void aPartitionThatRunsAheadWaitsForTheOthers() throws Exception {
    int events = 400_000;
    upstream.partitions(2);
    upstream.send(1, transaction("slow", START, 0));
    upstream.sendAll(
        1,
        IntStream.range(0, events)
            .mapToObj(i -> transaction("fast", START + 60 * MINUTE + i, i).toString())
            .toList());
    Rig.Job job = rig.start();

    AtomicReference<List<Bookmark>> before = new AtomicReference<>();
    AtomicInteger same = new AtomicInteger();
    await()
        .atMost(Launched.PATIENCE)
        .until(
            () -> {
              List<Bookmark> now =
                  job.awaitPositions(
                      positions -> positions.size() == 2 && positions.get(0).next() != null);
              same.set(now.equals(before.getAndSet(now)) ? same.get() + 1 : 0);
              return same.get() == 3;
            });
    assertThat(rig.call("restore", "--dry-run").succeeded())
        .doesNotContain("; 0 messages will be read");

    upstream.send(1, transaction("slow", START + 60 * MINUTE, 1));
    upstream.flush();
    job.drain();
    assertThat(texts(rig.awaitRows(RowKind.BATCHES, 3), "merchantId", "records", "missing"))
        .contains("fast " + events + " 0");
  }

  @Test
  final void aNewPartitionIsFound() throws Exception {
    rig.settings.putAll(Map.of("window.slide", "3s", "window.size", "3s"));
    upstream.partitions(1);
    upstream.sendAll(1, List.of(transaction("M", START, 0)));
    Rig.Job job = rig.start();
    job.awaitAllRead();
    upstream.partitions(2);
    upstream.send(1, transaction("M", START, 1));
    upstream.flush();
    job.drain();
    assertThat(texts(rig.awaitRows(RowKind.DIAGNOSES, 1), "records", "late"))
        .containsExactly("2 0");
  }

  @Test
  final void aJobWithNoSnapshotStartsWhereItIsTold() throws Exception {
    upstream.partitions(2);
    upstream.sendAll(2, List.of(transaction("early", START, 0)));
    long betweenMs = System.currentTimeMillis() + 1;
    awaitWallClock(betweenMs);
    upstream.sendAll(2, List.of(transaction("timed", START, 0), transaction("timed", START, 1)));

    rig.settings.put("source.start", "2999-01-01T00:00:00Z");
    assertThatThrownBy(rig::start).hasMessageContaining("source.start is in the future");
    rig.settings.put("source.start", Instant.ofEpochMilli(betweenMs).toString());
    rig.start().drain();
    rig.settings.putAll(Map.of("source.start", "latest", "job.name", "second"));
    Rig.Job job = rig.start();
    upstream.sendAll(2, List.of(transaction("last", START, 0)));
    job.drain();
    assertThat(texts(rig.awaitRows(RowKind.BATCHES, 2), "merchantId", "records"))
        .containsExactly("timed 2", "last 1");
  }
}
