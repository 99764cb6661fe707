package io.riskdiag.cli.run;

import io.riskdiag.cli.StopSignal;
import io.riskdiag.cli.embedded.EmbeddedFlink;
import io.riskdiag.cli.embedded.FolderLock;
import io.riskdiag.core.Words;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.Failure;
import io.riskdiag.job.JobTopics;
import io.riskdiag.job.StreamJob;
import io.riskdiag.job.launch.Planner;
import io.riskdiag.job.launch.StartPlan;
import io.riskdiag.job.launch.Waivers;
import io.riskdiag.job.snapshot.SnapshotStore;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.flink.api.common.JobStatus;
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
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** The long-running job on an embedded Flink, resumed from its newest snapshot. */
public final class LocalJob implements AutoCloseable {
  private static final Duration LOOK_EVERY = Duration.ofMillis(200);
  private static final Duration STOP_WITHIN = Duration.ofMinutes(2);

  private final EmbeddedFlink flink;
  private final Deployment deployment;
  private final @Nullable FolderLock lock;
  private final Consumer<String> report;
  private boolean running;
  private long reportedFailureAt;

  private LocalJob(
      EmbeddedFlink flink,
      Deployment deployment,
      @Nullable FolderLock lock,
      Consumer<String> report) {
    this.flink = flink;
    this.deployment = deployment;
    this.lock = lock;
    this.report = report;
  }

  /**
   * @param path where to start instead of the newest snapshot
   * @param report takes a line for each change in the job's life
   */
  public static LocalJob start(
      Deployment deployment, @Nullable String path, Waivers waivers, Consumer<String> report)
      throws Exception {
    Path folder = deployment.store().checkpoints();
    FolderLock lock =
        folder.getFileSystem().isDistributedFS()
            ? null
            : FolderLock.take(new File(folder.getPath()).toPath(), "another riskdiag run");
    try {
      String chosen =
          path == null ? deployment.flink().get(StateRecoveryOptions.SAVEPOINT_PATH) : path;
      return new LocalJob(
          submit(deployment, chosen, waivers, lock != null, report), deployment, lock, report);
    } catch (Exception e) {
      IOUtils.closeQuietly(lock);
      throw e;
    }
  }

  private static EmbeddedFlink submit(
      Deployment deployment,
      @Nullable String chosen,
      Waivers waivers,
      boolean locked,
      Consumer<String> report)
      throws Exception {
    Settings settings = deployment.settings();
    Configuration flink = deployment.flink();
    StartPlan plan = Planner.plan(settings, deployment.store(), chosen, waivers);
    plan.check();
    plan.facts().forEach(report);
    if (plan.from() != null) {
      flink.set(StateRecoveryOptions.SAVEPOINT_PATH, plan.from().folder().toString());
      // Only the lock shows that no other job is using the snapshot's files.
      boolean own = chosen == null && locked && SnapshotStore.isDisposable(plan.from());
      flink.set(StateRecoveryOptions.RESTORE_MODE, own ? RestoreMode.CLAIM : RestoreMode.NO_CLAIM);
    }
    JobTopics.createMissing(settings, flink.get(CoreOptions.DEFAULT_PARALLELISM));
    EmbeddedFlink job =
        EmbeddedFlink.submit(
            settings.get(Keys.JOB_NAME),
            flink,
            env -> StreamJob.build(env, settings, plan.inputId(), plan.floors()));
    deployment.noteAddress(job.cluster().getRestAddress().get());
    return job;
  }

  /** Runs the job in the foreground, until a signal stops it. */
  public static void run(
      Deployment deployment, @Nullable String path, Waivers waivers, PrintWriter err)
      throws Exception {
    StopSignal stop = StopSignal.install();
    try (LocalJob job =
        start(deployment, path, waivers, line -> err.println(Words.printable(line)))) {
      while (!stop.await(LOOK_EVERY) && job.look()) {
        // the wait is the pause between two looks
      }
      job.stop();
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
  private void stop() throws InterruptedException {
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
                  flink.jobId(),
                  deployment.store().stops().toString(),
                  false,
                  SavepointFormatType.CANONICAL)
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
    deployment.forgetAddress();
    if (lock != null) {
      lock.close();
    }
  }
}
