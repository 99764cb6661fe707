package io.riskdiag.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;

/** The REST API of the one job in a child process. */
final class FlinkRest {
  /** {@code stateBytes} is all that a restore needs; {@code uploadedBytes} is the increment. */
  record Checkpoint(long stateBytes, long uploadedBytes, long durationMs) {}

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Child child;
  private final String checkpoints;
  private long checkpointId;

  FlinkRest(Child child, int port) throws IOException, InterruptedException {
    this.child = child;
    String jobs = "http://127.0.0.1:" + port + "/jobs";
    checkpoints = jobs + "/" + await("it had a job", jobs, "/jobs/0/id").asText() + "/checkpoints";
  }

  /** Completes a checkpoint, which Flink refuses until every task has its state and runs. */
  void checkpoint() throws IOException, InterruptedException {
    child.await("a checkpoint", this::tryCheckpoint);
  }

  /** The statistics of the last {@link #checkpoint}. */
  Checkpoint statistics() throws IOException, InterruptedException {
    String details = checkpoints + "/details/" + checkpointId;
    child.await("its statistics", () -> get(details).path("status").asText().equals("COMPLETED"));
    JsonNode found = get(details);
    return new Checkpoint(
        found.required("state_size").asLong(),
        found.required("checkpointed_size").asLong(),
        found.required("end_to_end_duration").asLong());
  }

  /** Takes a savepoint into an empty folder, and returns its size. */
  long savepointBytes(Path folder) throws IOException, InterruptedException {
    String savepoints = checkpoints.replace("/checkpoints", "/savepoints");
    String body =
        Output.JSON
            .createObjectNode()
            .put("target-directory", folder.toUri().toString())
            .toString();
    JsonNode request =
        send(
            HttpRequest.newBuilder(URI.create(savepoints))
                .POST(HttpRequest.BodyPublishers.ofString(body)));
    String status = savepoints + "/" + request.required("request-id").asText();
    child.await("a savepoint", () -> get(status).at("/status/id").asText().equals("COMPLETED"));
    get(status).requiredAt("/operation/location");
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.filter(Files::isRegularFile).mapToLong(path -> path.toFile().length()).sum();
    }
  }

  private boolean tryCheckpoint() throws IOException, InterruptedException {
    JsonNode request =
        send(
            HttpRequest.newBuilder(URI.create(checkpoints))
                .POST(HttpRequest.BodyPublishers.ofString("{}")));
    if (!request.hasNonNull("request-id")) {
      return false;
    }
    String status = checkpoints + "/" + request.required("request-id").asText();
    child.await("a checkpoint", () -> !get(status).at("/status/id").asText().equals("IN_PROGRESS"));
    checkpointId = get(status).at("/operation/checkpointId").asLong();
    return checkpointId > 0;
  }

  private JsonNode await(String what, String url, String pointer)
      throws IOException, InterruptedException {
    child.await(what, () -> !get(url).at(pointer).isMissingNode());
    return get(url).at(pointer);
  }

  private JsonNode get(String url) throws IOException, InterruptedException {
    return send(HttpRequest.newBuilder(URI.create(url)));
  }

  private JsonNode send(HttpRequest.Builder request) throws IOException, InterruptedException {
    try {
      HttpRequest timed = request.timeout(Duration.ofMinutes(1)).build();
      return Output.JSON.readTree(http.send(timed, HttpResponse.BodyHandlers.ofString()).body());
    } catch (ConnectException notListeningYet) {
      return MissingNode.getInstance();
    }
  }
}
