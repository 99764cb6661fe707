package io.riskdiag.job;

import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.SettingException;
import io.riskdiag.job.config.FlinkDefaults;
import io.riskdiag.job.config.JobConfig;
import io.riskdiag.job.config.SettingOptions;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The entry point of the jar that is submitted to a Flink cluster. */
@Command(name = "riskdiag-cluster.jar")
public final class ClusterJob {
  @Mixin private SettingOptions options;

  private ClusterJob() {}

  public static void main(String[] args) throws Exception {
    JobConfig config = CommandLine.populateCommand(new ClusterJob(), args).options.load();
    StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
    Configuration flink = FlinkDefaults.forStream(config, env.getConfiguration());
    env.configure(flink);
    if (env.getConfiguration().getOptional(CheckpointingOptions.CHECKPOINTS_DIRECTORY).isEmpty()) {
      throw new SettingException(
          "set "
              + CheckpointingOptions.CHECKPOINTS_DIRECTORY.key()
              + " to a folder that the whole cluster can reach");
    }
    try (KafkaCluster kafka = new KafkaCluster(config.settings())) {
      kafka.id();
      KafkaJob.build(env, config.settings(), kafka.prepare(env.getParallelism()));
    }
    env.execute(config.settings().get(Keys.JOB_NAME));
  }
}
