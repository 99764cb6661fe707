package io.riskdiag.system;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The multi-process cluster of {@code deploy/local-cluster}, on free ports. Needs FLINK_HOME. */
final class Cluster implements AutoCloseable {
  final Topics topics;

  /** As in the settings file that the job and the commands are given. */
  final Map<String, String> settings = new LinkedHashMap<>();

  private final Path folder;
  private final String rest;
  private final Map<String, String> environment = new HashMap<>();

  Cluster(Path folder, Map<String, String> given) throws Exception {
    this.folder = folder;
    List<Integer> ports = Ports.next(4);
    rest = "http://127.0.0.1:" + ports.get(0);
    environment.put("CLUSTER_DIR", folder.toString());
    environment.put(
        "CLUSTER_PORTS", ports.stream().map(String::valueOf).collect(Collectors.joining(" ")));
    environment.put(
        "PATH",
        Launched.PROJECT
            + File.pathSeparator
            + Launched.PROJECT.resolve("deploy")
            + File.pathSeparator
            + System.getenv("PATH"));
    settings.put("kafka.bootstrap-servers", "127.0.0.1:" + ports.get(2));
    settings.put(
        "execution.checkpointing.dir", "hdfs://localhost:" + ports.get(3) + "/checkpoints");
    settings.put(
        "execution.checkpointing.savepoint-dir",
        "hdfs://localhost:" + ports.get(3) + "/savepoints");
    settings.put("parallelism.default", "3");
    settings.put("source.idle-timeout", "1h");
    settings.putAll(given);
    Files.write(
        folder.resolve("riskdiag.yaml"),
        settings.entrySet().stream()
            .map(setting -> setting.getKey() + ": " + setting.getValue())
            .toList());
    topics = new Topics(settings.get("kafka.bootstrap-servers"));
  }

  void up() throws Exception {
    try (Launched script =
        new Launched(environment, folder, List.of("bash", "-c", "local-cluster up"))) {
      script.succeed();
    }
    awaitRunning();
  }

  /**
   * Runs lines as on-call would: in the folder of the settings file, with the cluster's
   * environment.
   */
  String shell(String lines) throws Exception {
    try (Launched shell = launch(lines)) {
      return shell.succeed();
    }
  }

  Launched launch(String lines) throws IOException {
    return new Launched(environment, folder, List.of("bash", "-ec", ". ./env\n" + lines));
  }

  JsonNode get(String path) throws Exception {
    return Schemas.JSON.readTree(Rig.fetch(rest + path));
  }

  /** Waits until all tasks of a job run, and returns its id. */
  String awaitRunning() {
    return await()
        .atMost(Launched.PATIENCE)
        .ignoreExceptions()
        .until(this::running, Objects::nonNull);
  }

  private String running() throws Exception {
    for (JsonNode job : get("/jobs/overview").get("jobs")) {
      if (job.get("state").asText().equals("RUNNING")
          && job.at("/tasks/running").equals(job.at("/tasks/total"))) {
        return job.get("jid").asText();
      }
    }
    return null;
  }

  JsonNode checkpoints() throws Exception {
    return get("/jobs/" + running() + "/checkpoints");
  }

  /** Waits for a checkpoint that began after this time: the job is then at work again. */
  void awaitCheckpointAfter(long timeMs) {
    await()
        .atMost(Launched.PATIENCE.multipliedBy(2))
        .ignoreExceptions()
        .until(() -> checkpoints().at("/latest/completed/trigger_timestamp").asLong() > timeMs);
  }

  void drain() throws Exception {
    Rig.awaitAllRead(settings);
    String job = awaitRunning();
    Rig.drain(rest, job, URI.create(settings.get("execution.checkpointing.savepoint-dir")));
    await()
        .atMost(Launched.PATIENCE)
        .until(() -> get("/jobs/" + job).get("state").asText().equals("FINISHED"));
  }

  @Override
  public void close() throws Exception {
    topics.close();
    try (Launched script =
        new Launched(environment, folder, List.of("bash", "-c", "local-cluster down"))) {
      script.succeed();
    }
  }
}
