package io.riskdiag.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.pulsar.client.admin.PulsarAdmin;
import org.apache.pulsar.client.api.Producer;
import org.apache.pulsar.client.api.PulsarClient;

/** A real Pulsar broker in its own JVM, and producers that batch as Pulsar's do by default. */
final class Pulsar implements Upstream, AutoCloseable {
  static final int BATCH = 997;

  final PulsarAdmin admin;
  private final Path folder;
  private final List<Integer> ports = Ports.next(2);
  private final PulsarClient client;
  private final Map<String, Producer<byte[]>> producers = new HashMap<>();
  private final List<CompletableFuture<?>> unconfirmed = new ArrayList<>();
  private Launched process;
  private int topics;

  Pulsar(Path folder) throws Exception {
    this.folder = folder;
    start();
    client =
        PulsarClient.builder()
            .serviceUrl(settings().get("pulsar.service-url"))
            .maxBackoffInterval(1, TimeUnit.SECONDS)
            .build();
    admin = PulsarAdmin.builder().serviceHttpUrl(settings().get("pulsar.admin-url")).build();
  }

  /** Moves on to a topic that no test has used. */
  Pulsar fresh() {
    topics++;
    return this;
  }

  String topic() {
    return "events" + topics;
  }

  @Override
  public Map<String, String> settings() {
    return Map.of(
        "source.type",
        "pulsar",
        "source.topic",
        topic(),
        "pulsar.service-url",
        "pulsar://127.0.0.1:" + ports.get(0),
        "pulsar.admin-url",
        "http://127.0.0.1:" + ports.get(1));
  }

  @Override
  public void partitions(int count) throws Exception {
    if (admin
        .topics()
        .getPartitionedTopicList("public/default")
        .contains("persistent://public/default/" + topic())) {
      admin.topics().updatePartitionedTopic(topic(), count);
    } else {
      admin.topics().createPartitionedTopic(topic(), count);
    }
  }

  @Override
  public void send(int partition, Object message) throws Exception {
    sendTo(topic() + "-partition-" + partition, message);
  }

  void sendTo(String topic, Object message) throws Exception {
    if (!producers.containsKey(topic)) {
      producers.put(
          topic,
          client
              .newProducer()
              .topic(topic)
              .blockIfQueueFull(true)
              .batchingMaxMessages(BATCH)
              .batchingMaxBytes(1 << 20)
              .batchingMaxPublishDelay(1, TimeUnit.MINUTES)
              .sendTimeout(0, TimeUnit.SECONDS)
              .create());
    }
    unconfirmed.add(
        producers
            .get(topic)
            .sendAsync(message == null ? null : message.toString().getBytes(UTF_8)));
  }

  @Override
  public void flush() throws Exception {
    for (Producer<byte[]> producer : producers.values()) {
      producer.flush();
      producer.close();
    }
    producers.clear();
    unconfirmed.forEach(CompletableFuture::join);
    unconfirmed.clear();
  }

  @Override
  public void stop() {
    process.close();
  }

  @Override
  public void start() throws IOException {
    Path built = Launched.PROJECT.resolve("local-servers/pulsar/target");
    process =
        new Launched(
            Map.of(),
            folder,
            Call.words(
                "java",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseParallelGC",
                "-Xmx1g",
                "-Djava.io.tmpdir=" + folder,
                "@" + built.resolveSibling("java-options"),
                "-cp",
                built.resolve("classes")
                    + File.pathSeparator
                    + Files.readString(built.resolve("classpath")),
                "io.riskdiag.servers.LocalPulsar",
                folder,
                ports));
    process.awaitText("Pulsar is ready");
  }

  @Override
  public void close() throws IOException {
    admin.close();
    client.shutdown();
    stop();
  }
}
