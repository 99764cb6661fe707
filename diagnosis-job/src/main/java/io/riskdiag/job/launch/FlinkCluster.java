package io.riskdiag.job.launch;

import io.riskdiag.job.Failure;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.flink.api.common.JobID;
import org.apache.flink.client.deployment.StandaloneClusterId;
import org.apache.flink.client.program.rest.RestClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.HighAvailabilityOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.core.fs.Path;
import org.apache.flink.runtime.client.JobStatusMessage;

/** A Flink cluster, or the one within {@code run}, through its REST API. */
public final class FlinkCluster implements AutoCloseable {
  private final RestClusterClient<StandaloneClusterId> client;
  private final String address;

  /**
   * @param flink names the address, and how to speak TLS to it
   */
  public FlinkCluster(Configuration flink) throws Exception {
    Configuration direct = new Configuration(flink);
    direct.set(HighAvailabilityOptions.HA_MODE, "NONE");
    direct.set(RestOptions.RETRY_MAX_ATTEMPTS, 2);
    direct.set(RestOptions.RETRY_DELAY, Duration.ofMillis(200));
    address = flink.get(RestOptions.ADDRESS) + ":" + flink.get(RestOptions.PORT);
    client = new RestClusterClient<>(direct, StandaloneClusterId.getInstance());
  }

  /** The job of this name that has not ended, if there is one. */
  public Optional<JobID> live(String jobName) throws InterruptedException {
    return result(client.listJobs(), "cannot reach Flink at " + address).stream()
        .filter(
            job -> job.getJobName().equals(jobName) && !job.getJobState().isGloballyTerminalState())
        .map(JobStatusMessage::getJobId)
        .findFirst();
  }

  public void checkNotRunning(String jobName) throws InterruptedException {
    Optional<JobID> rival = live(jobName);
    if (rival.isPresent()) {
      throw new Failure(
          "another deployment also has the job.name "
              + jobName
              + ": job "
              + rival.get()
              + " at "
              + address
              + "; stop it first, with 'riskdiag savepoint stop'");
    }
  }

  /**
   * Takes a savepoint and returns its path.
   *
   * @param stop whether to end the job with it, with all output committed and no window cut short
   */
  public String savepoint(String jobName, Path folder, boolean stop) throws InterruptedException {
    JobID job =
        live(jobName)
            .orElseThrow(
                () ->
                    new Failure(
                        "no job named "
                            + jobName
                            + " is running at "
                            + address
                            + "; check job.name"));
    return result(
        stop
            ? client.stopWithSavepoint(job, false, folder.toString(), SavepointFormatType.CANONICAL)
            : client.triggerSavepoint(job, folder.toString(), SavepointFormatType.CANONICAL),
        "the savepoint failed");
  }

  private static <T> T result(CompletableFuture<T> answer, String otherwise)
      throws InterruptedException {
    try {
      return answer.get();
    } catch (ExecutionException e) {
      throw new Failure(otherwise, e);
    }
  }

  @Override
  public void close() {
    client.close();
  }
}
