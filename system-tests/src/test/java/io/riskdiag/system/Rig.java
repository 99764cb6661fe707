package io.riskdiag.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.riskdiag.cli.embedded.EmbeddedKafka;
import io.riskdiag.cli.run.Deployment;
import io.riskdiag.cli.run.LocalJob;
import io.riskdiag.job.StreamJob;
import io.riskdiag.job.config.JobConfig;
import io.riskdiag.job.launch.Waivers;
import io.riskdiag.job.snapshot.SnapshotStore;
import io.riskdiag.job.source.stream.Bookmark;
import io.riskdiag.job.source.stream.InputBroker;
import io.riskdiag.model.row.RowKind;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;

/** A real broker, and the job and the commands in this JVM, where they start in a second. */
final class Rig implements AutoCloseable {
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  final Path folder;

  /** What the next job or command is given. */
  final Map<String, String> settings = new LinkedHashMap<>();

  final Topics topics;
  private final List<Job> jobs = new ArrayList<>();
  private final int port = Ports.next();
  private EmbeddedKafka kafka;

  Rig(Path folder) throws Exception {
    this.folder = folder;
    kafka = EmbeddedKafka.start(folder.resolve("broker"), port);
    topics = new Topics(kafka.address());
    settings.put("kafka.bootstrap-servers", kafka.address());
    settings.put("execution.checkpointing.dir", folder.resolve("checkpoints").toString());
    settings.put("execution.checkpointing.interval", "300ms");
    settings.put("parallelism.default", "1");
    settings.put("source.idle-timeout", "1h");
  }

  void stopBroker() throws IOException {
    if (kafka != null) {
      kafka.close();
      kafka = null;
    }
  }

  void restartBroker(Map<String, String> properties) throws Exception {
    restartBroker(stock -> stock.putAll(properties));
  }

  void restartBroker(Consumer<Properties> tuning) throws Exception {
    stopBroker();
    kafka = EmbeddedKafka.start(folder.resolve("broker"), port, tuning);
  }

  /** Sends to the input's first partition. */
  void send(Object... messages) throws Exception {
    for (Object message : messages) {
      topics.send(Topics.INPUT, 0, message);
    }
    topics.flush();
  }

  Call call(Object... args) {
    return Call.of(Arrays.asList(args), settings);
  }

  Job start(String... waivers) throws Exception {
    return startFrom(null, waivers);
  }

  Job startFrom(String path, String... waivers) throws Exception {
    Job job = launch(path, line -> {}, waivers);
    job.awaitLine("Running as job");
    return job;
  }

  Job launch(String path, Consumer<String> listener, String... waivers) throws Exception {
    Job job = new Job(path, listener, CommandLine.populateCommand(new Waivers(), waivers));
    jobs.add(job);
    return job;
  }

  List<JsonNode> awaitRows(RowKind kind, Predicate<List<JsonNode>> enough) {
    return await().atMost(Launched.PATIENCE).until(() -> topics.committed(kind), enough);
  }

  List<JsonNode> awaitRows(RowKind kind, int count) {
    return awaitRows(kind, rows -> rows.size() >= count);
  }

  /** What {@code diagnose} makes of these events, under the same settings. */
  Diagnose file(List<?> events) throws IOException {
    return Diagnose.run(
        folder.resolve("file"), Diagnose.write(folder.resolve("in.jsonl"), events), settings);
  }

  /** Waits for a snapshot that has all the input behind it. */
  static void awaitAllRead(Map<String, String> settings) throws InterruptedException {
    Deployment deployment = Deployment.of(JobConfig.of(settings));
    try (InputBroker input = StreamJob.connector(deployment.settings()).broker()) {
      await()
          .atMost(Launched.PATIENCE)
          .ignoreExceptions()
          .until(
              () -> {
                List<Bookmark> read = deployment.store().newest().orElseThrow().bookmarks();
                return read.size() == input.partitions().size()
                    && input.ends(read).entrySet().stream()
                        .allMatch(
                            end ->
                                end.getValue().nothingBefore()
                                    || read.stream()
                                        .anyMatch(
                                            mark ->
                                                mark.partition().equals(end.getKey())
                                                    && end.getValue().isReachedBy(mark.next())));
              });
    }
  }

  /** What {@code flink stop --drain} does. */
  static void drain(String rest, String jobId, URI target) throws Exception {
    String job = rest + "/jobs/" + jobId;
    String request =
        Schemas.JSON
            .readTree(
                fetch(
                    HttpRequest.newBuilder(URI.create(job + "/stop"))
                        .POST(
                            HttpRequest.BodyPublishers.ofString(
                                "{\"drain\":true,\"targetDirectory\":\"" + target + "\"}"))))
            .get("request-id")
            .asText();
    assertThat(
            await()
                .atMost(Launched.PATIENCE)
                .until(
                    () -> fetch(job + "/savepoints/" + request),
                    status -> status.contains("COMPLETED")))
        .contains("location");
  }

  static String fetch(String url) throws Exception {
    return fetch(HttpRequest.newBuilder(URI.create(url)));
  }

  private static String fetch(HttpRequest.Builder request) throws Exception {
    return HTTP.send(
            request.timeout(Duration.ofSeconds(30)).build(), HttpResponse.BodyHandlers.ofString())
        .body();
  }

  void endJobs() throws IOException {
    for (Job job : jobs) {
      job.crash();
    }
  }

  @Override
  public void close() throws IOException {
    endJobs();
    topics.close();
    stopBroker();
  }

  final class Job {
    private final StringBuilder lines = new StringBuilder();
    private final Map<String, String> given = new HashMap<>(settings);
    private final LocalJob job;
    private boolean ended;

    private Job(String path, Consumer<String> listener, Waivers waivers) throws Exception {
      job =
          LocalJob.start(
              Deployment.embedded(JobConfig.of(given)),
              path,
              waivers,
              listener.andThen(line -> lines.append(line).append('\n')));
    }

    /**
     * Waits for a report, and returns the pattern's last group. Throws if the job fails for good.
     */
    String awaitLine(String regex) {
      Matcher found = Pattern.compile(regex).matcher("");
      await()
          .pollInSameThread()
          .atMost(Launched.PATIENCE)
          .until(
              () -> {
                job.look();
                return found.reset(lines).find();
              });
      return found.group(found.groupCount());
    }

    boolean hasSaid(String text) throws Exception {
      job.look();
      return lines.indexOf(text) >= 0;
    }

    String rest() {
      return awaitLine("REST API is at (\\S+)");
    }

    /** Waits for a new snapshot whose positions pass a test, and returns them. */
    List<Bookmark> awaitPositions(Predicate<List<Bookmark>> wanted) throws InterruptedException {
      SnapshotStore store = Deployment.of(JobConfig.of(given)).store();
      Instant now = Instant.now();
      return await()
          .pollInterval(Duration.ofMillis(20))
          .atMost(Launched.PATIENCE)
          .ignoreExceptions()
          .until(
              () ->
                  store
                      .newest()
                      .filter(newest -> newest.writtenAt().isAfter(now))
                      .orElseThrow()
                      .bookmarks(),
              wanted);
    }

    void awaitAllRead() throws InterruptedException {
      Rig.awaitAllRead(given);
    }

    /** Reads all input, stops with a savepoint that is kept, and returns its path. */
    String stop() throws Exception {
      awaitAllRead();
      String path = Call.of("savepoint", "stop", given).succeeded().strip();
      awaitEnd();
      return path;
    }

    void drain() throws Exception {
      awaitAllRead();
      Rig.drain(rest(), awaitLine("Running as job (\\w+)"), folder.resolve("drained").toUri());
      awaitEnd();
    }

    private void awaitEnd() throws IOException {
      await().pollInSameThread().atMost(Launched.PATIENCE).until(() -> !job.look());
      crash();
    }

    /** Ends the job with no snapshot. */
    void crash() throws IOException {
      if (!ended) {
        ended = true;
        job.close();
      }
    }
  }
}
