package io.riskdiag.cli.run;

import io.riskdiag.cli.Logging;
import io.riskdiag.cli.StopSignal;
import io.riskdiag.core.Words;
import io.riskdiag.job.config.JobConfig;
import io.riskdiag.job.config.SettingOptions;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    description =
        "Runs the job from Kafka to Kafka on an embedded Flink, until Ctrl-C. Resumes from its newest snapshot.")
public final class RunCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private SettingOptions options;

  @Option(
      names = "--from-savepoint",
      paramLabel = "PATH",
      description = "Starts from this snapshot instead of the newest.")
  private @Nullable String savepoint;

  @Override
  public Integer call() throws Exception {
    Logging.quiet();
    // What an operator must hear of although the job goes on: failed checkpoints.
    Logging.show("warn", "org.apache.flink.runtime.checkpoint.CheckpointFailureManager");
    JobConfig config = options.load();
    StopSignal stop = StopSignal.install();
    try (LocalJob job =
        LocalJob.start(
            config,
            savepoint,
            line -> spec.commandLine().getErr().println(Words.printable(line)))) {
      job.watch(stop);
      job.stop();
    }
    return 0;
  }
}
