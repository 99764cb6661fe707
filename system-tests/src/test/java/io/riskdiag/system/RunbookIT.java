package io.riskdiag.system;

import static io.riskdiag.system.Events.START;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.riskdiag.model.row.RowKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * Brings about each case of the runbook on the cluster, and runs the commands that the page gives.
 */
class RunbookIT {
  private static final Pattern SECTION = Pattern.compile("(?ms)^## ([^\\n]+)\\n(.*?)(?=^## |\\z)");
  private static final Pattern BLOCK = Pattern.compile("(?s)```sh\\n(.*?)```");
  private static final String STOP =
      "riskdiag savepoint stop --config riskdiag.yaml --cluster $CLUSTER";

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  private final Map<String, String> unrun = new LinkedHashMap<>();
  private Cluster cluster;
  private long offset;

  @Test
  void everyCommandOfTheRunbookWorks() throws Exception {
    SECTION
        .matcher(Files.readString(Launched.PROJECT.resolve("docs/runbook.md")))
        .results()
        .forEach(
            section ->
                unrun.put(
                    section.group(1),
                    BLOCK
                        .matcher(section.group(2))
                        .results()
                        .map(block -> block.group(1))
                        .collect(Collectors.joining())));
    unrun.values().removeIf(String::isEmpty);
    try (Cluster started =
        new Cluster(
            folder, Map.of("execution.checkpointing.interval", "5s", "parallelism.default", "1"))) {
      cluster = started;
      cluster.up();
      advance();
      assertThat(follow("First look", ""))
          .contains("ok    consumer lag", "checkpoint", "Merchant M1: tier LOW", "1 ledger");
      assertThat(follow("Upgrade", "")).contains("No committed window or decision repeats");
      advance();
      follow("Rescale", "");
      assertThat(
              cluster.get("/jobs/" + cluster.awaitRunning()).at("/vertices/0/parallelism").asInt())
          .isEqualTo(4);
      advance();

      cluster.shell("local-cluster kill taskmanager-1; local-cluster start taskmanager-1");
      advance();
      follow("A lost TaskManager", "");
      cluster.shell("local-cluster kill kafka; local-cluster start kafka");
      advance();
      follow("A broker outage", "");
      cluster.shell("local-cluster kill jobmanager; local-cluster start jobmanager");
      cluster.topics.abortOpenTransactions();
      follow("A lost JobManager, or a long downtime", "");
      advance();
      assertThat(OnRig.texts(cluster.topics.committed(RowKind.FLEET), "windowEnd"))
          .doesNotHaveDuplicates();

      String good =
          cluster
              .shell("riskdiag savepoint take --config riskdiag.yaml --cluster $CLUSTER")
              .strip();
      advance();
      assertThat(follow("Roll back", "GOOD=" + good + "\n"))
          .contains("Committed output would repeat");
      advance();

      cluster.shell(STOP);
      cluster.topics.send(
          Topics.INPUT, 0, Events.transaction("M1", START + 30_000 * offset, offset++));
      cluster.topics.flush();
      cluster.topics.deleteBefore(Topics.INPUT, 0, offset);
      assertThat(follow("Skipped retention", "")).contains("Skipping what was deleted");
      advance();
    }
    assertThat(unrun).isEmpty();
  }

  private String follow(String section, String before) throws Exception {
    return cluster.shell(before + requireNonNull(unrun.remove(section), section));
  }

  /** Shows that the job is at work: it evaluates and commits one more window. */
  private void advance() throws Exception {
    String windowEnd = Instant.ofEpochMilli(START + 30_000 * (offset + 1)).toString();
    for (int i = 0; i < 3; i++) {
      cluster.topics.send(
          Topics.INPUT, 0, Events.transaction("M1", START + 30_000 * offset, offset++));
    }
    cluster.topics.flush();
    await()
        .atMost(Launched.PATIENCE)
        .ignoreExceptions()
        .until(
            () ->
                OnRig.texts(cluster.topics.committed(RowKind.FLEET), "windowEnd")
                    .contains(windowEnd));
  }
}
