package io.riskdiag.cli.run;

import io.riskdiag.cli.Logging;
import io.riskdiag.job.config.SettingOptions;
import io.riskdiag.job.launch.Waivers;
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
        "Runs the job on an embedded Flink, until Ctrl-C. Resumes from its newest snapshot.")
public final class RunCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private SettingOptions options;
  @Mixin private Waivers waivers;

  @Option(
      names = "--from-savepoint",
      paramLabel = "PATH",
      description = "Starts from this snapshot instead of the newest.")
  private @Nullable String savepoint;

  @Override
  public Integer call() throws Exception {
    Logging.forJob();
    LocalJob.run(
        Deployment.embedded(options.load()), savepoint, waivers, spec.commandLine().getErr());
    return 0;
  }
}
