package io.riskdiag.cli.diagnose;

import io.riskdiag.cli.Logging;
import io.riskdiag.cli.embedded.EmbeddedFlink;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.Failure;
import io.riskdiag.job.Pipeline;
import io.riskdiag.job.config.FlinkDefaults;
import io.riskdiag.job.config.JobConfig;
import io.riskdiag.job.config.SettingOptions;
import io.riskdiag.job.operators.Meter;
import io.riskdiag.job.source.file.FileInput;
import io.riskdiag.job.source.file.InputFile;
import io.riskdiag.model.row.RowKind;
import io.riskdiag.sinks.ResultFolder;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.IOUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "diagnose",
    description =
        "Runs the pipeline over files, writes its rows to a folder, and prints a summary.")
public final class DiagnoseCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private SettingOptions options;

  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "JSON Lines or a JSON array, gzipped or not; - for standard input.")
  private List<String> names;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      required = true,
      description = "The folder for the seven result files.")
  private Path out;

  @Override
  public Integer call() throws Exception {
    Logging.quiet();
    JobConfig config = options.load();
    EmbeddedFlink.addDefaults(config.flink());
    Configuration flink = FlinkDefaults.forFiles(config);
    List<InputFile> files = inputFiles();
    PrintWriter err = spec.commandLine().getErr();
    try (ResultFolder results = resultFolder();
        Watch watch = Watch.open()) {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> IOUtils.closeQuietly(results)));
      JobExecutionResult result;
      try (ProgressBar bar = new ProgressBar(watch, files, err);
          EmbeddedFlink job =
              EmbeddedFlink.submit(
                  "diagnose", flink, env -> build(env, files, config.settings(), results, watch))) {
        result = job.awaitEnd();
      }
      results.publish();
      SummaryPrinter summary = new SummaryPrinter(watch.summary(), result, out);
      summary.printRejections(err);
      if (Meter.total(result, Meter.EVENTS) == 0) {
        throw new Failure("no record was accepted");
      }
      summary.print(spec.commandLine().getOut());
    }
    return 0;
  }

  private static void build(
      StreamExecutionEnvironment env,
      List<InputFile> files,
      Settings settings,
      ResultFolder results,
      Watch watch) {
    Pipeline.build(
        FileInput.read(env, files, settings, watch.readListener()),
        settings,
        (rows, stage) ->
            Pipeline.Outputs.sinkTo(
                rows.map(watch.tap(), rows.getType())
                    .name("summarize")
                    .uid("summarize-" + stage)
                    .setParallelism(rows.getParallelism()),
                results.sink(),
                stage));
  }

  private List<InputFile> inputFiles() throws IOException {
    Set<Path> outputs = new HashSet<>();
    for (RowKind kind : RowKind.values()) {
      outputs.add(resolved(out.resolve(kind.fileName())));
    }
    Set<Path> seen = new HashSet<>();
    List<InputFile> files = new ArrayList<>();
    for (String name : names) {
      InputFile file = InputFile.of(name);
      Path path = file.size() < 0 ? Path.of(name) : resolved(Path.of(name));
      if (outputs.contains(path)) {
        throw new CommandLine.ParameterException(
            spec.commandLine(), name + " would be replaced by the results; choose another --out");
      }
      if (!seen.add(path)) {
        throw new CommandLine.ParameterException(
            spec.commandLine(), name + " is named twice, and all its records would be duplicates");
      }
      files.add(file);
    }
    return files;
  }

  private static Path resolved(Path path) throws IOException {
    return Files.exists(path) ? path.toRealPath() : path;
  }

  private ResultFolder resultFolder() {
    try {
      return new ResultFolder(out);
    } catch (IOException e) {
      throw new Failure("cannot write to " + out, e);
    }
  }
}
