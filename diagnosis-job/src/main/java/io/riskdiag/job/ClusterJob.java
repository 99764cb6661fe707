package io.riskdiag.job;

import io.riskdiag.core.Words;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.config.FlinkDefaults;
import io.riskdiag.job.config.JobConfig;
import io.riskdiag.job.config.SettingOptions;
import io.riskdiag.job.launch.FlinkCluster;
import io.riskdiag.job.launch.Planner;
import io.riskdiag.job.launch.StartPlan;
import io.riskdiag.job.launch.Waivers;
import io.riskdiag.job.snapshot.Snapshot;
import io.riskdiag.job.snapshot.SnapshotStore;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.PipelineOptionsInternal;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.core.fs.Path;
import org.apache.flink.runtime.jobmanager.HighAvailabilityMode;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.TemporaryClassLoaderContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/**
 * The entry point of the jar that is submitted to a Flink cluster. It resumes as {@code run} does.
 */
@Command(name = "riskdiag-cluster.jar")
public final class ClusterJob {
  private static final Logger LOG = LoggerFactory.getLogger(ClusterJob.class);

  @Mixin private SettingOptions options;
  @Mixin private Waivers waivers;

  private ClusterJob() {}

  public static void main(String[] args) throws Exception {
    CommandLine.populateCommand(new ClusterJob(), args).submit();
  }

  private void submit() throws Exception {
    JobConfig config = options.load();
    Settings settings = config.settings();
    String name = settings.get(Keys.JOB_NAME);
    StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
    env.configure(FlinkDefaults.forStream(config, env.getConfiguration()));
    Configuration flink = Configuration.fromMap(env.getConfiguration().toMap());
    SnapshotStore store = new SnapshotStore(name, flink);
    String path = flink.get(StateRecoveryOptions.SAVEPOINT_PATH);
    if (isTakeOver(flink, entries(store))) {
      // Flink prefers the checkpoint that high availability knows. This one is for when it has
      // none.
      resumeFrom(path == null ? store.newest().orElseThrow().folder() : Snapshot.locate(path), env);
      StreamJob.build(env, settings, "", Map.of());
    } else {
      if ("remote".equals(flink.get(DeploymentOptions.TARGET))
          && !HighAvailabilityMode.isHighAvailabilityModeActivated(flink)) {
        try (FlinkCluster cluster = new FlinkCluster(flink)) {
          cluster.checkNotRunning(name);
        }
      }
      StartPlan plan = Planner.plan(settings, store, path, waivers);
      plan.check();
      plan.facts().forEach(fact -> LOG.info("{}", Words.printable(fact)));
      JobTopics.createMissing(settings, env.getParallelism());
      if (plan.from() != null) {
        resumeFrom(plan.from().folder(), env);
      }
      StreamJob.build(env, settings, plan.inputId(), plan.floors());
    }
    env.execute(name);
  }

  /**
   * In application mode, a JobManager that takes over runs this program again, with the options of
   * the first start and under the same job id. The job has long gone past what they name, and a
   * refusal or an unreachable broker would end it, so nothing is checked then.
   */
  private static boolean isTakeOver(Configuration flink, List<SnapshotStore.Entry> snapshots) {
    String jobId = flink.get(PipelineOptionsInternal.PIPELINE_FIXED_JOB_ID);
    return HighAvailabilityMode.isHighAvailabilityModeActivated(flink)
        && snapshots.stream().anyMatch(entry -> entry.folder().getParent().getName().equals(jobId));
  }

  /**
   * Hadoop's shutdown hook keeps the class loader of its first use, and the jar's is closed by
   * then.
   */
  private static List<SnapshotStore.Entry> entries(SnapshotStore store) throws IOException {
    try (TemporaryClassLoaderContext flinks =
        TemporaryClassLoaderContext.of(Configuration.class.getClassLoader())) {
      return store.entries();
    }
  }

  private static void resumeFrom(Path snapshot, StreamExecutionEnvironment env) {
    env.configure(
        new Configuration().set(StateRecoveryOptions.SAVEPOINT_PATH, snapshot.toString()));
  }
}
