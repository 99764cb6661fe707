package io.riskdiag.cli.diagnose;

import io.riskdiag.cli.Logging;
import io.riskdiag.job.config.SettingOptions;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "diagnose",
    description =
        "Runs the pipeline over files, writes its rows to a folder, and prints a summary.")
public final class DiagnoseCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private SettingOptions options;
  @Mixin private FileRun.Input input;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      required = true,
      description = "The folder for the seven result files.")
  private Path out;

  @Override
  public Integer call() throws Exception {
    Logging.quiet();
    FileRun run = FileRun.of(options.load(), input, out, spec.commandLine());
    new SummaryPrinter(run.summary(), run.result(), out).print(spec.commandLine().getOut());
    return 0;
  }
}
