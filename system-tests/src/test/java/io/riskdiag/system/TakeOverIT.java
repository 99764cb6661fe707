package io.riskdiag.system;

import static io.riskdiag.system.Events.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.riskdiag.model.row.RowKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * Application mode with high availability, as on YARN and Kubernetes: each JobManager runs the jar
 * anew.
 */
class TakeOverIT {
  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  @Test
  void aNewJobManagerTakesOverWhateverTheFirstWasStartedWith() throws Exception {
    List<JsonNode> events =
        List.of(
            Events.criticalScore("M", START),
            Events.transaction("M", START + 45_000, 0),
            Events.success("M", START + 50_000, "M:1772352030"),
            Events.transaction("M", START + 80_000, 1),
            Events.transaction("M", START + 110_000, 1));
    try (Cluster cluster =
        new Cluster(
            folder, Map.of("execution.checkpointing.interval", "1s", "parallelism.default", "1"))) {
      cluster.up();
      send(cluster, events.subList(0, 2), 1);
      String savepoint =
          cluster
              .shell("riskdiag savepoint stop --config riskdiag.yaml --cluster $CLUSTER")
              .strip();
      cluster.shell(
          "for part in jobmanager taskmanager-1 taskmanager-2; do local-cluster kill $part; done");

      int port = Ports.next();
      Files.writeString(
          folder.resolve("zoo.cfg"),
          "tickTime=500\nadmin.enableServer=false\nclientPortAddress=127.0.0.1\nclientPort="
              + port
              + "\ndataDir="
              + folder.resolve("zookeeper")
              + "\n");
      Files.writeString(
          folder.resolve("conf/config.yaml"),
          "high-availability.type: zookeeper\nhigh-availability.zookeeper.client.session-timeout: 5s\nhigh-availability.zookeeper.quorum: 127.0.0.1:"
              + port
              + "\nhigh-availability.storageDir: "
              + cluster.settings.get("execution.checkpointing.dir")
              + "-ha\n",
          StandardOpenOption.APPEND);
      String jobManager =
          "exec $FLINK_HOME/bin/standalone-job.sh start-foreground --jars "
              + Launched.PROJECT.resolve("diagnosis-job/target/riskdiag-cluster.jar")
              + " --fromSavepoint "
              + savepoint
              + " -- --config riskdiag.yaml";
      // Kafka's libraries include a ZooKeeper server.
      try (Launched zooKeeper =
          new Launched(
              Map.of(),
              folder,
              List.of(
                  "java",
                  "-XX:TieredStopAtLevel=1",
                  "-cp",
                  Files.readString(Launched.PROJECT.resolve("cli/target/classpath")),
                  "org.apache.zookeeper.server.ZooKeeperServerMain",
                  "zoo.cfg"))) {
        try (Launched first = cluster.launch(jobManager)) {
          first.awaitText("Resuming from " + savepoint);
          cluster.shell("local-cluster start taskmanager-1");
          send(cluster, events.subList(2, 4), 2);
        }
        try (Launched second = cluster.launch(jobManager)) {
          second.awaitText("Restoring job \\w+ from Checkpoint");
          send(cluster, events.subList(4, 5), 3);
        }
      }
      assertThat(OnRig.texts(cluster.topics.committed(RowKind.DECISIONS), "status"))
          .containsExactly("PENDING", "MIGRATED");
      assertThat(OnRig.texts(cluster.topics.committed(RowKind.DIAGNOSES), "criticalStreak"))
          .containsExactly("1", "2", "3");
    }
  }

  private static void send(Cluster cluster, List<JsonNode> events, int windows) throws Exception {
    events.forEach(event -> cluster.topics.send(Topics.INPUT, 0, event));
    cluster.topics.flush();
    await()
        .atMost(Launched.PATIENCE)
        .until(() -> cluster.topics.committed(RowKind.DIAGNOSES).size() >= windows);
  }
}
