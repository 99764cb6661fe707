package io.riskdiag.cli.doctor;

import io.riskdiag.cli.Logging;
import io.riskdiag.cli.run.Deployment;
import io.riskdiag.core.Words;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.Failure;
import io.riskdiag.job.KafkaCluster;
import io.riskdiag.job.StreamJob;
import io.riskdiag.job.config.JobConfig;
import io.riskdiag.job.config.SettingOptions;
import io.riskdiag.job.snapshot.Snapshot;
import io.riskdiag.job.snapshot.SnapshotStore;
import io.riskdiag.job.source.stream.Bookmark;
import io.riskdiag.job.source.stream.InputBroker;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "doctor",
    description =
        "Checks the brokers, topics, transactions, snapshots, lag and clocks. Exits 1 if any fails.")
public final class DoctorCommand implements Callable<Integer> {
  /**
   * A running job is taken for stuck or down when this many checkpoint intervals pass without one.
   */
  private static final int MISSED_CHECKPOINTS = 4;

  @Spec private CommandSpec spec;
  @Mixin private SettingOptions options;

  @Override
  public Integer call() throws Exception {
    Logging.quiet();
    JobConfig config = options.load();
    Settings settings = config.settings();
    Checkup checkup = new Checkup(spec.commandLine().getOut());
    try (KafkaCluster cluster = KafkaCluster.output(settings);
        InputBroker input = StreamJob.connector(settings).broker()) {
      OutputChecks output = new OutputChecks(settings, cluster);
      boolean hasOutput = checkup.check("output brokers", output::brokers);
      boolean hasInput = checkup.check("input topics", input::checkTopics);
      if (!hasOutput && !config.flink().contains(CheckpointingOptions.CHECKPOINTS_DIRECTORY)) {
        return 1;
      }
      Deployment deployment = Deployment.of(config);
      long usualMs =
          MISSED_CHECKPOINTS
              * deployment.flink().get(CheckpointingOptions.CHECKPOINTING_INTERVAL).toMillis();
      if (hasOutput) {
        checkup.check("output topics", output::topics);
        checkup.check("transaction timeout", output::transactionTimeout);
        checkup.check("open transactions", () -> output.openTransactions(usualMs));
        checkup.check("clock skew", () -> clockSkew(output));
      }
      if (checkup.check("checkpoint folder", () -> folder(deployment.store())) && hasInput) {
        checkup.check("consumer lag", () -> lag(deployment.store(), input, usualMs));
      }
    }
    return checkup.anyFailed() ? 1 : 0;
  }

  private static String clockSkew(OutputChecks output) throws Exception {
    if (!output.hasFleetTopic()) {
      return "not measured before the job has created its topics";
    }
    long aheadMs = output.brokerAheadMs();
    String found =
        "the broker's clock is "
            + (aheadMs == 0
                ? "in step with"
                : Words.roughly(Math.abs(aheadMs)) + (aheadMs > 0 ? " ahead of" : " behind"))
            + " this machine's";
    if (Math.abs(aheadMs) > Math.max(1000, output.settings().millis(Keys.OUT_OF_ORDERNESS) / 2)) {
      throw Checkup.problem(
          found + ", which can make events late", "synchronize the clocks, with NTP for example");
    }
    return found;
  }

  private static String folder(SnapshotStore store) throws Exception {
    Path probe = new Path(store.checkpoints(), ".doctor-" + UUID.randomUUID());
    try {
      probe.getFileSystem().create(probe, FileSystem.WriteMode.NO_OVERWRITE).close();
      probe.getFileSystem().delete(probe, false);
    } catch (IOException e) {
      throw Checkup.problem(
          "cannot write to " + store.checkpoints() + ": " + Failure.rootMessage(e),
          "check "
              + CheckpointingOptions.CHECKPOINTS_DIRECTORY.key()
              + ", its file system and its permissions");
    }
    try {
      return store.checkpoints()
          + " is writable; "
          + store
              .newest()
              .map(newest -> "its newest snapshot is whole")
              .orElse("it has no snapshot yet");
    } catch (Snapshot.Unusable e) {
      throw Checkup.problem(
          String.valueOf(e.getMessage()),
          "it is the newest, so restore another from 'riskdiag savepoint list'");
    }
  }

  private static String lag(SnapshotStore store, InputBroker input, long usualMs) throws Exception {
    Optional<Snapshot> newest = store.newest();
    if (newest.isEmpty()) {
      return InputBroker.Backlog.describe(
              input.backlog(
                  input.partitions().stream().map(name -> new Bookmark(name, null)).toList()))
          + " in the input, and no snapshot yet";
    }
    List<InputBroker.Backlog> backlog = input.backlog(newest.get().bookmarks());
    for (InputBroker.Backlog partition : backlog) {
      if (partition.loss() != null) {
        throw new Failure(partition.loss().description());
      }
    }
    long ageMs = System.currentTimeMillis() - newest.get().manifest().writtenAtMs();
    String found =
        InputBroker.Backlog.describe(backlog)
            + " after the newest snapshot, which is "
            + Words.roughly(ageMs)
            + " old"
            + (newest.get().evaluatedThrough() == null
                ? ""
                : "; its last window ends at " + newest.get().evaluatedThrough());
    if (ageMs > usualMs) {
      throw Checkup.problem(
          found, "the job is down or cannot checkpoint: see its log, or run 'riskdiag restore'");
    }
    return found;
  }
}
