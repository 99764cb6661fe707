package io.riskdiag.benchmarks;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;

/** An empty Kafka on loopback, started by {@code riskdiag broker} as a process of its own. */
final class Broker implements AutoCloseable {
  private static final String HOST = "127.0.0.1";

  private final int port = Child.freePort();
  private final int partitions;
  private final Child process;
  private final Admin admin;
  private int names;

  Broker(Options options) throws IOException, InterruptedException {
    partitions = options.partitions;
    var command =
        new ProcessBuilder(
            options.launcher.toAbsolutePath().toString(),
            "broker",
            "--data-dir",
            options.scratch("broker").toString(),
            "--port",
            String.valueOf(port));
    // A profiler or a heap limit is meant for the measured process.
    command.environment().remove("RISKDIAG_JAVA_OPTS");
    process = new Child(command, options.log("broker"));
    process.await("it listened", this::isListening);
    admin = Admin.create(clientSettings());
  }

  String servers() {
    return HOST + ":" + port;
  }

  Properties clientSettings() {
    var settings = new Properties();
    settings.setProperty("bootstrap.servers", servers());
    return settings;
  }

  /** For a producer that fills a topic. */
  Properties bulkSettings() {
    Properties settings = clientSettings();
    settings.setProperty("compression.type", "lz4");
    settings.setProperty("batch.size", "262144");
    settings.setProperty("linger.ms", "100");
    // A new partition may refuse its first batch, and the second must not overtake it.
    settings.setProperty("max.in.flight.requests.per.connection", "1");
    return settings;
  }

  String uniqueName(String prefix) {
    return prefix + "-" + ++names;
  }

  void createTopic(String topic) {
    join(admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1))).all());
  }

  List<TopicPartition> partitionsOf(String topic) {
    return IntStream.range(0, partitions).mapToObj(i -> new TopicPartition(topic, i)).toList();
  }

  /** The topic's rows, committed or not, and one marker per transaction and partition. */
  long written(String topic) {
    return endOffsets(topic, IsolationLevel.READ_UNCOMMITTED);
  }

  boolean isCommitted(String topic) {
    return endOffsets(topic, IsolationLevel.READ_COMMITTED) == written(topic);
  }

  private long endOffsets(String topic, IsolationLevel isolation) {
    Map<TopicPartition, OffsetSpec> ends =
        partitionsOf(topic).stream()
            .collect(Collectors.toMap(Function.identity(), partition -> OffsetSpec.latest()));
    return join(admin.listOffsets(ends, new ListOffsetsOptions(isolation)).all()).values().stream()
        .mapToLong(end -> end.offset())
        .sum();
  }

  private boolean isListening() {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }

  private static <T> T join(KafkaFuture<T> future) {
    return future.toCompletionStage().toCompletableFuture().join();
  }

  @Override
  public void close() {
    admin.close();
    process.kill();
  }
}
