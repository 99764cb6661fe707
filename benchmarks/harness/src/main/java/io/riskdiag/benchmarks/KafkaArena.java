package io.riskdiag.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Kafka to Kafka on a backlog, timed from the launch of the process until its last row is in the
 * topic. Waiting for the commit would round every time up to the checkpoint interval, so the commit
 * and the check of the committed rows come after.
 */
final class KafkaArena implements Arena {
  private final Options options;
  private final Broker broker;
  private final @Nullable PulsarInput pulsar;
  private final Map<Load, String> inputTopics = new HashMap<>();

  KafkaArena(Options options, Transport transport) throws IOException, InterruptedException {
    pulsar = transport == Transport.PULSAR ? new PulsarInput(options) : null;
    this.options = options;
    broker = new Broker(options);
  }

  @Override
  public Measurement measure(Contender contender, Load load, Reference reference)
      throws IOException, InterruptedException {
    List<Output> outputs = contender.outputs(load.workload());
    var job =
        KafkaJob.prepare(options, broker, inputTopics.computeIfAbsent(load, this::fill), outputs);
    ProcessBuilder command =
        contender == Contender.RISKDIAG
            ? new Riskdiag(options, load.workload()).run(job)
            : new Peer(options, contender).onKafka(job);
    if (pulsar != null) {
      if (contender != Contender.RISKDIAG) {
        throw new IllegalArgumentException("only riskdiag reads Pulsar");
      }
      command.command().addAll(pulsar.arguments());
    }
    Path log = options.log(load.workload() + "-kafka-" + contender);
    Child.Usage usage =
        outputs.isEmpty()
            ? Child.complete(command, log)
            : runUntilCommitted(new Child(command, log), job, outputs, reference);

    Optional<String> mismatch = Optional.empty();
    for (Output output : outputs) {
      if (mismatch.isEmpty()) {
        var found = new Digest();
        try (var rows = new CommittedRows(broker, job.topic(output.name()))) {
          rows.readToEnd(output.rowType(), row -> row.addTo(found));
        }
        mismatch = output.mismatch(found, reference);
      }
    }
    return new Measurement(
        load.workload(),
        pulsar == null ? Transport.KAFKA : Transport.PULSAR,
        contender,
        reference.events(),
        usage.wallSeconds(),
        usage.cpuSeconds(),
        mismatch.orElse(null));
  }

  private Child.Usage runUntilCommitted(
      Child child, KafkaJob job, List<Output> outputs, Reference reference)
      throws IOException, InterruptedException {
    try (child) {
      for (Output output : outputs) {
        long rows = output.expectedRows(reference);
        String topic = job.topic(output.name());
        child.await(rows + " rows were in " + topic, () -> broker.written(topic) >= rows);
      }
      Child.Usage usage = child.usage();
      // Commit markers take offsets too, so the count can be reached a few rows early.
      Thread.sleep(1_000);
      new FlinkRest(child, job.restPort()).checkpoint();
      for (Output output : outputs) {
        child.await("its commit", () -> broker.isCommitted(job.topic(output.name())));
      }
      return usage;
    }
  }

  private String fill(Load load) {
    if (pulsar != null) {
      return pulsar.fill(load, broker.uniqueName("input"));
    }
    try (var feed = new Feed(broker, load, Feed.Visibility.AT_ONCE)) {
      feed.sendAll();
      return feed.topic();
    }
  }

  @Override
  public void close() throws IOException {
    broker.close();
    if (pulsar != null) {
      pulsar.close();
    }
    options.scratch("");
  }
}
