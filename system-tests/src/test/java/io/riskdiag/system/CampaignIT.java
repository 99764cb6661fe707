package io.riskdiag.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.riskdiag.model.row.RowKind;
import io.riskdiag.system.reference.RandomScenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * Feeds the cluster through a seeded series of faults, and holds every committed topic against
 * {@code diagnose}. The system properties {@code faults} and {@code seed} set the series.
 */
class CampaignIT {
  private static final String RESTORE =
      "riskdiag restore --config riskdiag.yaml --cluster $CLUSTER";
  private static final String STOP =
      "riskdiag savepoint stop --config riskdiag.yaml --cluster $CLUSTER\n";
  private static final int PARTITIONS = 3;

  private enum Fault {
    KILL_TASK_MANAGER,
    KILL_JOB_MANAGER,
    KILL_BROKER,
    KILL_HDFS,
    STOP_AND_RESTORE,
    RESCALE
  }

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  private final int faults = Integer.getInteger("faults", Fault.values().length);
  private final long seed = Long.getLong("seed", 1);
  private final Random random = new Random(seed);
  private final List<String> sent = new ArrayList<>();
  private Cluster cluster;
  private int parallelism = PARTITIONS;

  @Test
  void nothingIsLostAndNothingIsWrittenTwice() throws Exception {
    RandomScenario scenario = RandomScenario.of(seed);
    Map<String, String> settings = new HashMap<>(scenario.settings());
    settings.put("execution.checkpointing.interval", "2s");
    List<JsonNode> events = scenario.inOrder();
    Map<Fault, List<Long>> recoveries = new EnumMap<>(Fault.class);
    try (Cluster started = new Cluster(folder, settings)) {
      cluster = started;
      cluster.up();
      cluster.awaitCheckpointAfter(0);
      List<Fault> round = new ArrayList<>();
      for (int done = 0; done < faults; done++) {
        if (round.isEmpty()) {
          round.addAll(List.of(Fault.values()));
          Collections.shuffle(round, random);
        }
        Fault fault = round.remove(0);
        List<JsonNode> slice =
            events.subList(done * events.size() / faults, (done + 1) * events.size() / faults);
        feed(slice.subList(0, slice.size() / 2));
        awaitMoment();
        long mendedMs = inflict(fault, slice.subList(slice.size() / 2, slice.size()));
        cluster.awaitCheckpointAfter(System.currentTimeMillis());
        recoveries
            .computeIfAbsent(fault, kind -> new ArrayList<>())
            .add(System.currentTimeMillis() - mendedMs);
      }
      cluster.drain();

      Diagnose file =
          Diagnose.run(
              folder.resolve("file"), Diagnose.write(folder.resolve("in.jsonl"), sent), settings);
      cluster.topics.assertSameAs(file, Schemas.RESULTS);
      assertThat(OnRig.texts(cluster.topics.committed(RowKind.DEAD_LETTERS), "payload"))
          .containsExactlyInAnyOrderElementsOf(
              OnRig.texts(file.rows(RowKind.DEAD_LETTERS), "payload"));
      report(recoveries);
    }
  }

  private void feed(List<JsonNode> events) throws Exception {
    for (Object message :
        Stream.concat(events.stream(), Stream.of("junk " + sent.size())).toList()) {
      cluster.topics.send(Topics.INPUT, sent.size() % PARTITIONS, message);
      sent.add(message.toString());
    }
    cluster.topics.flush();
  }

  /**
   * A fault comes with input in flight, with rows in open transactions, or as a checkpoint
   * completes.
   */
  private void awaitMoment() throws Exception {
    long fedMs = System.currentTimeMillis();
    switch (random.nextInt(3)) {
      case 0 ->
          await()
              .atMost(Launched.PATIENCE)
              .until(
                  () ->
                      cluster.topics.written(Topics.name(RowKind.DEAD_LETTERS)).stream()
                          .anyMatch(letter -> letter.contains(sent.get(sent.size() - 1) + '"')));
      case 1 ->
          await()
              .pollInterval(Duration.ofMillis(10))
              .atMost(Launched.PATIENCE)
              .ignoreExceptions()
              .until(
                  () -> cluster.checkpoints().at("/history/0/trigger_timestamp").asLong() > fedMs);
      default -> {}
    }
  }

  /** Returns the time at which the part was started again, or the restore was called. */
  private long inflict(Fault fault, List<JsonNode> meanwhile) throws Exception {
    String part =
        switch (fault) {
          case KILL_TASK_MANAGER -> "taskmanager-" + (1 + random.nextInt(2));
          case KILL_JOB_MANAGER -> "jobmanager";
          case KILL_BROKER -> "kafka";
          case KILL_HDFS -> "hdfs";
          case STOP_AND_RESTORE, RESCALE -> null;
        };
    long failed = fault == Fault.KILL_HDFS ? failedCheckpoints() : 0;
    cluster.shell(part == null ? STOP : "local-cluster kill " + part);
    if (fault != Fault.KILL_BROKER) {
      feed(meanwhile);
    }
    if (fault == Fault.KILL_HDFS) {
      await().atMost(Launched.PATIENCE).until(() -> failedCheckpoints() != failed);
    }
    if (fault == Fault.RESCALE) {
      parallelism = 1 + (parallelism + random.nextInt(3)) % 4;
    }
    long mendedMs = System.currentTimeMillis();
    if (part != null) {
      cluster.shell("local-cluster start " + part);
    }
    if (part == null || fault == Fault.KILL_JOB_MANAGER) {
      cluster.shell(RESTORE + " -D parallelism.default=" + parallelism);
    }
    if (fault == Fault.KILL_BROKER) {
      feed(meanwhile);
    }
    return mendedMs;
  }

  /** -1 while the job restarts. */
  private long failedCheckpoints() throws Exception {
    return cluster.checkpoints().at("/counts/failed").asLong(-1);
  }

  private void report(Map<Fault, List<Long>> recoveries) throws IOException {
    StringBuilder text =
        new StringBuilder(
            "Seed " + seed + ": " + faults + " faults, " + sent.size() + " messages\n");
    for (RowKind kind : RowKind.values()) {
      text.append(
          String.format(
              "%-18s %6d rows committed, %d aborted%n",
              kind.label(),
              cluster.topics.committed(Topics.name(kind)).size(),
              cluster.topics.written(Topics.name(kind)).size()
                  - cluster.topics.committed(Topics.name(kind)).size()));
    }
    recoveries.forEach(
        (fault, times) -> {
          Collections.sort(times);
          text.append(
              String.format(
                  "%-18s %6d times; to the next checkpoint: median %.1f s, longest %.1f s%n",
                  fault,
                  times.size(),
                  times.get(times.size() / 2) / 1000.0,
                  times.get(times.size() - 1) / 1000.0));
        });
    Files.writeString(Path.of("target/campaign.txt"), text);
  }
}
