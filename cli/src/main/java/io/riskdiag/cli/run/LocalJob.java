package io.riskdiag.cli.run;

import io.riskdiag.cli.StopSignal;
import io.riskdiag.cli.embedded.EmbeddedFlink;
import io.riskdiag.cli.embedded.FolderLock;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.Failure;
import io.riskdiag.job.KafkaCluster;
import io.riskdiag.job.KafkaJob;
import io.riskdiag.job.config.FlinkDefaults;
import io.riskdiag.job.config.JobConfig;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.core.execution.RestoreMode;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.core.fs.Path;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.executiongraph.AccessExecutionGraph;
import org.apache.flink.runtime.executiongraph.AccessExecutionJobVertex;
import org.apache.flink.runtime.executiongraph.ErrorInfo;
import org.jspecify.annotations.Nullable;

/** The long-running job on an embedded Flink, resumed from its newest snapshot. */
public final class LocalJob implements AutoCloseable {
  private static final Duration LOOK_EVERY = Duration.ofMillis(200);
  private static final Duration STOP_WITHIN = Duration.ofMinutes(2);

  private final EmbeddedFlink flink;
  private final Snapshots snapshots;
  private final @Nullable FolderLock lock;
  private final Consumer<String> report;
  private boolean running;
  private long reportedFailureAt;

  private LocalJob(
      EmbeddedFlink flink,
      Snapshots snapshots,
      @Nullable FolderLock lock,
      Consumer<String> report) {
    this.flink = flink;
    this.snapshots = snapshots;
    this.lock = lock;
    this.report = report;
  }

  /**
   * @param savepoint where to start instead of the newest snapshot
   * @param report takes a line for each change in the job's life
   */
  public static LocalJob start(
      JobConfig config, @Nullable String savepoint, Consumer<String> report) throws Exception {
    Settings settings = config.settings();
    EmbeddedFlink.addDefaults(config.flink());
    Configuration flink = FlinkDefaults.forStream(config, new Configuration());
    try (KafkaCluster kafka = new KafkaCluster(settings)) {
      String clusterId = kafka.id();
      Path folder =
          Snapshots.locate(
              flink
                  .getOptional(CheckpointingOptions.CHECKPOINTS_DIRECTORY)
                  .orElseGet(() -> defaultFolder(settings, clusterId)));
      flink.set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, folder.toString());
      FolderLock lock =
          folder.getFileSystem().isDistributedFS()
              ? null
              : FolderLock.take(new File(folder.getPath()).toPath(), "another riskdiag run");
      Snapshots snapshots = new Snapshots(folder);
      report.accept(
          chooseStart(
              flink,
              savepoint == null ? flink.get(StateRecoveryOptions.SAVEPOINT_PATH) : savepoint,
              snapshots));
      int partitions = kafka.prepare(flink.get(CoreOptions.DEFAULT_PARALLELISM));
      return new LocalJob(
          EmbeddedFlink.submit(
              settings.get(Keys.JOB_NAME), flink, env -> KafkaJob.build(env, settings, partitions)),
          snapshots,
          lock,
          report);
    }
  }

  /** Positions mean nothing on another Kafka cluster, so each has a folder of its own. */
  private static String defaultFolder(Settings settings, String clusterId) {
    String state = System.getenv().getOrDefault("XDG_STATE_HOME", "");
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    return String.join(
        "/",
        state.isEmpty() ? home + "/.local/state" : state,
        "riskdiag",
        settings.get(Keys.JOB_NAME),
        clusterId);
  }

  private static String chooseStart(
      Configuration flink, @Nullable String savepoint, Snapshots snapshots) throws IOException {
    Path from;
    if (savepoint != null) {
      from = Snapshots.locate(savepoint);
      if (!from.getFileSystem().exists(from)) {
        throw new Failure("there is no snapshot at " + savepoint);
      }
    } else {
      Optional<Snapshots.Snapshot> newest = snapshots.newest();
      if (newest.isEmpty()) {
        return "Starting empty: there is no snapshot yet in "
            + flink.get(CheckpointingOptions.CHECKPOINTS_DIRECTORY);
      }
      from = newest.get().folder();
      flink.set(
          StateRecoveryOptions.RESTORE_MODE,
          newest.get().isTheJobsOwn() ? RestoreMode.CLAIM : RestoreMode.NO_CLAIM);
    }
    flink.set(StateRecoveryOptions.SAVEPOINT_PATH, from.toString());
    return "Resuming from " + from;
  }

  /** Reports on the job until it ends or the signal comes. Throws if it failed for good. */
  public void watch(StopSignal stop) throws Exception {
    while (!stop.await(LOOK_EVERY) && look()) {
      // the wait is the pause between two looks
    }
  }

  /** Reports any change, and returns whether the job is still alive. */
  public boolean look() throws Exception {
    if (flink.hasEnded()) {
      flink.awaitEnd();
      return false;
    }
    if (running && flink.cluster().getJobStatus(flink.jobId()).get() == JobStatus.RUNNING) {
      return true;
    }
    AccessExecutionGraph graph = flink.cluster().getExecutionGraph(flink.jobId()).get();
    ErrorInfo failure = graph.getFailureInfo();
    if (graph.getState() == JobStatus.RESTARTING
        && failure != null
        && failure.getTimestamp() != reportedFailureAt) {
      reportedFailureAt = failure.getTimestamp();
      report.accept(
          "Restarting from the last checkpoint: " + Failure.rootMessage(failure.getException()));
    }
    running =
        graph.getState() == JobStatus.RUNNING
            && graph.getAllVertices().values().stream().allMatch(LocalJob::isRunning);
    if (running) {
      report.accept(
          "Running as job "
              + flink.jobId()
              + "; Flink's REST API is at "
              + flink.cluster().getRestAddress().get());
    }
    return true;
  }

  private static boolean isRunning(AccessExecutionJobVertex stage) {
    return Arrays.stream(stage.getTaskVertices())
        .allMatch(task -> task.getExecutionState() == ExecutionState.RUNNING);
  }

  /** Commits all output and leaves a snapshot to resume from, without ending any window early. */
  public void stop() throws InterruptedException {
    if (flink.hasEnded()) {
      report.accept("The job was stopped.");
      return;
    }
    report.accept(
        "Stopping; a second Ctrl-C ends it at once, and it then resumes from its last checkpoint.");
    try {
      String snapshot =
          flink
              .cluster()
              .stopWithSavepoint(
                  flink.jobId(), snapshots.stops().toString(), false, SavepointFormatType.CANONICAL)
              .get(STOP_WITHIN.toMillis(), TimeUnit.MILLISECONDS);
      report.accept("Stopped at " + snapshot);
    } catch (ExecutionException | TimeoutException e) {
      report.accept(
          "Stopped with no new snapshot, and will resume from the last checkpoint: "
              + Failure.rootMessage(e));
    }
  }

  @Override
  public void close() throws IOException {
    flink.close();
    if (lock != null) {
      lock.close();
    }
  }
}
