package io.riskdiag.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.riskdiag.cli.embedded.EmbeddedFlink;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.Failure;
import io.riskdiag.job.KafkaCluster;
import io.riskdiag.job.config.FlinkDefaults;
import io.riskdiag.job.config.JobConfig;
import io.riskdiag.job.launch.FlinkCluster;
import io.riskdiag.job.snapshot.SnapshotStore;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;

/** One deployment of the job, as a command's settings describe it: its folders and its Flink. */
public record Deployment(Settings settings, Configuration flink, SnapshotStore store) {
  /** For a job that runs in this process. */
  public static Deployment embedded(JobConfig config) throws InterruptedException {
    EmbeddedFlink.addDefaults(config.flink());
    return of(config);
  }

  public static Deployment of(JobConfig config) throws InterruptedException {
    Settings settings = config.settings();
    Configuration flink = FlinkDefaults.forStream(config, new Configuration());
    FileSystem.initialize(flink, null);
    if (!flink.contains(CheckpointingOptions.CHECKPOINTS_DIRECTORY)) {
      flink.set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, defaultFolder(settings));
    }
    SnapshotStore store = new SnapshotStore(settings.get(Keys.JOB_NAME), flink);
    flink.set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, store.checkpoints().toString());
    return new Deployment(settings, flink, store);
  }

  /** A snapshot means nothing on another Kafka cluster, so each has a folder of its own. */
  private static String defaultFolder(Settings settings) throws InterruptedException {
    String state = System.getenv().getOrDefault("XDG_STATE_HOME", "");
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    try (KafkaCluster kafka = KafkaCluster.output(settings)) {
      return String.join(
          "/",
          state.isEmpty() ? home + "/.local/state" : state,
          "riskdiag",
          settings.get(Keys.JOB_NAME),
          kafka.id());
    }
  }

  public String jobName() {
    return settings.get(Keys.JOB_NAME);
  }

  /**
   * @param address of the cluster's REST API; null for the job that {@code run} has started
   */
  public FlinkCluster cluster(@Nullable URI address) throws Exception {
    URI rest = address == null ? notedAddress() : address;
    return new FlinkCluster(
        new Configuration(flink)
            .set(RestOptions.ADDRESS, rest.getHost())
            .set(RestOptions.PORT, rest.getPort()));
  }

  /** Leaves the embedded job's address where the other commands find it. */
  void noteAddress(URI rest) throws IOException {
    try (OutputStream out =
        addressFile().getFileSystem().create(addressFile(), FileSystem.WriteMode.OVERWRITE)) {
      out.write(rest.toString().getBytes(UTF_8));
    }
  }

  void forgetAddress() throws IOException {
    addressFile().getFileSystem().delete(addressFile(), false);
  }

  private URI notedAddress() throws IOException {
    try (InputStream in = addressFile().getFileSystem().open(addressFile())) {
      return URI.create(new String(in.readAllBytes(), UTF_8));
    } catch (FileNotFoundException e) {
      throw new Failure(
          "no 'riskdiag run' of "
              + jobName()
              + " is using "
              + store.checkpoints()
              + "; for a job on a cluster, give --cluster");
    }
  }

  private Path addressFile() {
    return new Path(store.checkpoints(), "." + jobName() + ".rest");
  }
}
