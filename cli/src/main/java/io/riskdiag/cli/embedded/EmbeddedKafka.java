package io.riskdiag.cli.embedded;

import io.riskdiag.job.Failure;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.Features;
import org.apache.kafka.server.common.MetadataVersion;

/** A real Kafka broker and its controller in this JVM, on loopback. */
public final class EmbeddedKafka implements AutoCloseable {
  private static final String HOST = "127.0.0.1";
  private static final String CONTROLLER = "CONTROLLER";
  private static final int NODE = 1;

  private final KafkaRaftServer server;
  private final FolderLock lock;
  private final String address;

  private EmbeddedKafka(KafkaRaftServer server, FolderLock lock, String address) {
    this.server = server;
    this.lock = lock;
    this.address = address;
  }

  /**
   * @param port 0 for any free one
   */
  public static EmbeddedKafka start(Path dataDir, int port) throws Exception {
    return start(dataDir, port, properties -> {});
  }

  /**
   * @param tuning changes the broker's properties before it starts
   */
  public static EmbeddedKafka start(Path dataDir, int port, Consumer<Properties> tuning)
      throws Exception {
    String address;
    String controller;
    try (ServerSocket forBroker = bind(port);
        ServerSocket forController = bind(0)) {
      address = HOST + ":" + forBroker.getLocalPort();
      controller = HOST + ":" + forController.getLocalPort();
    }
    FolderLock lock = FolderLock.take(dataDir, "another broker");
    // A folder of its own, because Kafka takes all that it finds there for topics.
    Path logs = dataDir.toAbsolutePath().resolve("kafka");
    if (Files.notExists(logs.resolve("meta.properties"))) {
      format(logs);
    }
    Properties properties = properties(logs, address, controller);
    tuning.accept(properties);
    KafkaRaftServer server = new KafkaRaftServer(KafkaConfig.fromProps(properties), Time.SYSTEM);
    server.startup();
    return new EmbeddedKafka(server, lock, address);
  }

  public String address() {
    return address;
  }

  private static ServerSocket bind(int port) {
    try {
      return new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new Failure("cannot listen on " + HOST + ":" + port, e);
    }
  }

  private static void format(Path logs) throws Exception {
    new Formatter()
        .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
        .setClusterId(Uuid.randomUuid().toString())
        .setNodeId(NODE)
        .setDirectories(List.of(logs.toString()))
        .setMetadataLogDirectory(logs.toString())
        .setControllerListenerName(CONTROLLER)
        .setReleaseVersion(MetadataVersion.latestProduction())
        .setSupportedFeatures(Features.PRODUCTION_FEATURES)
        .run();
  }

  private static Properties properties(Path logs, String address, String controller) {
    Properties properties = new Properties();
    properties.setProperty("log.dirs", logs.toString());
    properties.setProperty("node.id", Integer.toString(NODE));
    properties.setProperty("process.roles", "broker,controller");
    properties.setProperty(
        "listeners", "PLAINTEXT://" + address + "," + CONTROLLER + "://" + controller);
    properties.setProperty("advertised.listeners", "PLAINTEXT://" + address);
    properties.setProperty("controller.listener.names", CONTROLLER);
    properties.setProperty("controller.quorum.voters", NODE + "@" + controller);
    // There is one node, and one partition each lets the internal topics start quickly.
    for (String key :
        List.of(
            "offsets.topic.replication.factor",
            "offsets.topic.num.partitions",
            "transaction.state.log.replication.factor",
            "transaction.state.log.min.isr",
            "transaction.state.log.num.partitions")) {
      properties.setProperty(key, "1");
    }
    properties.setProperty("group.initial.rebalance.delay.ms", "0");
    properties.setProperty("log.cleaner.dedupe.buffer.size", Integer.toString(8 << 20));
    return properties;
  }

  @Override
  public void close() throws IOException {
    server.shutdown();
    server.awaitShutdown();
    lock.close();
  }
}
