package io.riskdiag.cli.run;

import io.riskdiag.cli.Logging;
import io.riskdiag.core.Words;
import io.riskdiag.job.Failure;
import io.riskdiag.job.config.SettingOptions;
import io.riskdiag.job.launch.FlinkCluster;
import io.riskdiag.job.launch.Planner;
import io.riskdiag.job.launch.StartPlan;
import io.riskdiag.job.launch.Waivers;
import io.riskdiag.job.snapshot.Snapshot;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.flink.configuration.CheckpointingOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "restore",
    description =
        "Checks a snapshot against the settings and the brokers, and starts the job from it.")
public final class RestoreCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private SettingOptions options;
  @Mixin private Waivers waivers;
  @Mixin private ClusterOption cluster;

  @Parameters(
      paramLabel = "PATH",
      arity = "0..1",
      description = "A savepoint or checkpoint. Default: the newest.")
  private @Nullable String path;

  @Option(
      names = "--dry-run",
      description = "Only says what would happen. Exits 0 if the job could start.")
  private boolean dryRun;

  @Override
  public Integer call() throws Exception {
    Logging.forJob();
    URI address = cluster.address();
    Deployment deployment =
        address == null ? Deployment.embedded(options.load()) : Deployment.of(options.load());
    if (path == null && deployment.store().entries().isEmpty()) {
      throw nothingToRestore(deployment);
    }
    if (address == null && !dryRun) {
      LocalJob.run(deployment, path, waivers, spec.commandLine().getErr());
      return 0;
    }
    StartPlan plan = Planner.plan(deployment.settings(), deployment.store(), path, waivers);
    if (plan.from() == null) {
      throw nothingToRestore(deployment);
    }
    PrintWriter out = spec.commandLine().getOut();
    plan.facts().forEach(fact -> out.println(Words.printable(fact)));
    // The first is the command's own failure, and is printed last.
    plan.refusals().stream()
        .skip(1)
        .forEach(
            refusal ->
                spec.commandLine()
                    .getErr()
                    .println("riskdiag: " + Words.printable(String.valueOf(refusal.getMessage()))));
    plan.check();
    if (dryRun || address == null) {
      out.println("The job can start from this snapshot. Nothing was changed.");
      return 0;
    }
    try (FlinkCluster flink = deployment.cluster(address)) {
      flink.checkNotRunning(deployment.jobName());
    }
    submit(address, plan.from(), deployment);
    return 0;
  }

  private static Failure nothingToRestore(Deployment deployment) {
    return new Failure(
        "there is no snapshot of "
            + deployment.jobName()
            + " in "
            + deployment.store().checkpoints()
            + "; check "
            + CheckpointingOptions.CHECKPOINTS_DIRECTORY.key()
            + ", or name one");
  }

  /** Through the cluster's own client, whose version, libraries and security settings fit it. */
  private void submit(URI address, Snapshot from, Deployment deployment)
      throws IOException, InterruptedException {
    String flinkHome = System.getenv("FLINK_HOME");
    if (flinkHome == null) {
      throw new Failure(
          "set FLINK_HOME to the cluster's Flink distribution, whose client submits the job");
    }
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(flinkHome, "bin", "flink").toString(),
                "run",
                "--detached",
                "--jobmanager",
                address.getHost() + ":" + address.getPort(),
                "--fromSavepoint",
                from.folder().toString(),
                System.getProperty("riskdiag.cluster-jar"),
                "-D"
                    + CheckpointingOptions.CHECKPOINTS_DIRECTORY.key()
                    + "="
                    + deployment.store().checkpoints()));
    for (OptionSpec option : spec.commandLine().getParseResult().matchedOptionsSet()) {
      if (option.type() == boolean.class) {
        command.add(option.longestName());
      } else if (!option.longestName().equals("--cluster")) {
        option
            .originalStringValues()
            .forEach(value -> command.addAll(List.of(option.longestName(), value)));
      }
    }
    if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
      throw new Failure("Flink did not take the job; its reason is above");
    }
  }
}
