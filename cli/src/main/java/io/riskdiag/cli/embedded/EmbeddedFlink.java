package io.riskdiag.cli.embedded;

import io.riskdiag.core.settings.SettingException;
import io.riskdiag.job.Failure;
import io.riskdiag.job.source.file.InputFile;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.IOUtils;

/** A Flink cluster in this JVM that runs one job, with its servers on loopback. */
public final class EmbeddedFlink implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int MAX_DEFAULT_PARALLELISM = 8;

  private final MiniCluster cluster;
  private final JobID jobId;
  private final CompletableFuture<JobResult> result;

  private EmbeddedFlink(MiniCluster cluster, JobID jobId) {
    this.cluster = cluster;
    this.jobId = jobId;
    result = cluster.requestJobResult(jobId);
  }

  /** The settings that suit one machine, for the user's to replace. */
  public static void addDefaults(Configuration flink) {
    setIfAbsent(
        flink,
        CoreOptions.DEFAULT_PARALLELISM,
        Math.min(MAX_DEFAULT_PARALLELISM, Runtime.getRuntime().availableProcessors()));
    long slots = Math.max(1, flink.get(CoreOptions.DEFAULT_PARALLELISM));
    setIfAbsent(flink, TaskManagerOptions.NUM_TASK_SLOTS, (int) slots);
    setIfAbsent(
        flink,
        TaskManagerOptions.MANAGED_MEMORY_SIZE,
        MemorySize.ofMebiBytes(Math.max(512, 64 * slots)));
    // Every subtask has channels to every other.
    MemorySize network = MemorySize.ofMebiBytes(16 + 4 * slots + slots * slots / 3);
    setIfAbsent(
        flink,
        TaskManagerOptions.NETWORK_MEMORY_MIN,
        flink.getOptional(TaskManagerOptions.NETWORK_MEMORY_MAX).orElse(network));
    setIfAbsent(
        flink,
        TaskManagerOptions.NETWORK_MEMORY_MAX,
        flink.get(TaskManagerOptions.NETWORK_MEMORY_MIN));
    setIfAbsent(flink, RestOptions.BIND_ADDRESS, LOOPBACK);
    setIfAbsent(flink, RestOptions.ADDRESS, LOOPBACK);
    setIfAbsent(
        flink, RestOptions.BIND_PORT, flink.getOptional(RestOptions.PORT).orElse(0).toString());
    // Flink delays its shutdown this long if no one fetches the result of a stop that came by REST.
    setIfAbsent(flink, RestOptions.ASYNC_OPERATION_STORE_DURATION, Duration.ofSeconds(10));
    setIfAbsent(flink, JobManagerOptions.BIND_HOST, LOOPBACK);
    setIfAbsent(flink, TaskManagerOptions.BIND_HOST, LOOPBACK);
    setIfAbsent(flink, TaskManagerOptions.HOST, LOOPBACK);
  }

  /** Starts a cluster and submits the job that {@code pipeline} builds. */
  public static EmbeddedFlink submit(
      String name, Configuration flink, Consumer<StreamExecutionEnvironment> pipeline)
      throws Exception {
    MiniCluster cluster =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(flink)
                .setNumSlotsPerTaskManager(flink.get(TaskManagerOptions.NUM_TASK_SLOTS))
                .build());
    CompletableFuture<JobGraph> job =
        CompletableFuture.supplyAsync(
            () -> {
              StreamExecutionEnvironment env = new StreamExecutionEnvironment(flink);
              pipeline.accept(env);
              var graph = env.getStreamGraph();
              graph.setJobName(name);
              return graph.getJobGraph();
            },
            task -> new Thread(task, "job-graph").start());
    try {
      cluster.start();
      return new EmbeddedFlink(cluster, cluster.submitJob(job.get()).get().getJobID());
    } catch (Exception e) {
      cluster.close();
      throw new Failure("cannot start Flink", e);
    }
  }

  public MiniCluster cluster() {
    return cluster;
  }

  public JobID jobId() {
    return jobId;
  }

  public boolean hasEnded() {
    return result.isDone();
  }

  /** Waits for the job's end. If it failed for a cause that users can fix, throws that cause. */
  public JobExecutionResult awaitEnd() throws Exception {
    ClassLoader classes = EmbeddedFlink.class.getClassLoader();
    JobResult end = result.get();
    if (end.isSuccess()) {
      return end.toJobExecutionResult(classes);
    }
    Throwable thrown =
        end.getSerializedThrowable().orElseThrow(() -> new Failure("the job was cancelled"));
    for (Class<? extends Exception> known :
        List.of(SettingException.class, InputFile.Unreadable.class, Failure.class)) {
      Optional<? extends Exception> cause =
          ExceptionUtils.findThrowableSerializedAware(thrown, known, classes);
      if (cause.isPresent()) {
        throw cause.get();
      }
    }
    throw new Failure("the job failed", thrown);
  }

  /** The job's outcome is settled by now, and trouble in shutting down must not hide it. */
  @Override
  public void close() {
    IOUtils.closeQuietly(cluster);
  }

  private static <T> void setIfAbsent(Configuration flink, ConfigOption<T> option, T value) {
    if (!flink.contains(option)) {
      flink.set(option, value);
    }
  }
}
