package io.riskdiag.benchmarks;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.pulsar.client.admin.PulsarAdmin;
import org.apache.pulsar.client.admin.PulsarAdminException;
import org.apache.pulsar.client.api.CompressionType;
import org.apache.pulsar.client.api.Producer;
import org.apache.pulsar.client.api.PulsarClient;

/** An empty Pulsar on loopback, as a process of its own, and loads sent to it in LZ4 batches. */
final class PulsarInput implements AutoCloseable {
  private final int port = Child.freePort();
  private final int adminPort = Child.freePort();
  private final Options options;
  private final Child process;
  private final AtomicReference<Throwable> failure = new AtomicReference<>();

  PulsarInput(Options options) throws IOException, InterruptedException {
    this.options = options;
    Path module = Options.HOME.toAbsolutePath().resolveSibling("local-servers/pulsar");
    process =
        new Child(
            new ProcessBuilder(
                "java",
                "@" + module.resolve("java-options"),
                "-Xmx2g",
                "-cp",
                module.resolve("target/classes")
                    + File.pathSeparator
                    + Files.readString(module.resolve("target/classpath")),
                "io.riskdiag.servers.LocalPulsar",
                options.scratch("pulsar").toString(),
                String.valueOf(port),
                String.valueOf(adminPort)),
            options.log("pulsar"));
    process.awaitLine("Pulsar is ready");
  }

  List<String> arguments() {
    return List.of("-Dsource.type=pulsar", "-Dpulsar.service-url=pulsar://127.0.0.1:" + port);
  }

  /** Returns the topic. */
  String fill(Load load, String topic) {
    try (PulsarAdmin admin =
            PulsarAdmin.builder().serviceHttpUrl("http://127.0.0.1:" + adminPort).build();
        PulsarClient client =
            PulsarClient.builder().serviceUrl("pulsar://127.0.0.1:" + port).build()) {
      admin.topics().createPartitionedTopic(topic, options.partitions);
      List<Producer<byte[]>> partitions = new ArrayList<>();
      for (int i = 0; i < options.partitions; i++) {
        partitions.add(
            client
                .newProducer()
                .topic(topic + "-partition-" + i)
                .compressionType(CompressionType.LZ4)
                .batchingMaxPublishDelay(100, TimeUnit.MILLISECONDS)
                .blockIfQueueFull(true)
                .maxPendingMessages(50_000)
                .sendTimeout(0, TimeUnit.SECONDS)
                .create());
      }
      var sent = new AtomicLong();
      new Generator(load)
          .deliverAll(
              event ->
                  send(
                      partitions.get(
                          load.partitionOf(event, sent.getAndIncrement(), options.partitions)),
                      event.toJson(load.workload())));
      for (int i = 0; i < options.partitions; i++) {
        partitions.get(i).send(load.closingEvent(i).toJson(load.workload()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (PulsarAdminException e) {
      failure.set(e);
    }
    if (failure.get() != null) {
      throw new IllegalStateException("could not fill " + topic, failure.get());
    }
    return topic;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback keeps the failure.
  private void send(Producer<byte[]> partition, byte[] json) {
    partition.sendAsync(json).whenComplete((id, error) -> failure.compareAndSet(null, error));
  }

  @Override
  public void close() {
    process.kill();
  }
}
