package io.riskdiag.cli.diagnose;

import io.riskdiag.cli.embedded.EmbeddedFlink;
import io.riskdiag.job.Failure;
import io.riskdiag.job.Pipeline;
import io.riskdiag.job.config.FlinkDefaults;
import io.riskdiag.job.config.JobConfig;
import io.riskdiag.job.operators.Meter;
import io.riskdiag.job.source.RuleFeed;
import io.riskdiag.job.source.file.FileInput;
import io.riskdiag.job.source.file.InputFile;
import io.riskdiag.model.row.RowKind;
import io.riskdiag.sinks.ResultFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** One run of the pipeline over files, whose rows are in a folder when it returns. */
record FileRun(Summary summary, JobExecutionResult result) {
  /** The options of the commands that read files. */
  static final class Input {
    @Parameters(
        paramLabel = "FILE",
        arity = "1..*",
        description = "JSON Lines or a JSON array, gzipped or not; - for standard input.")
    List<String> names;

    @Option(
        names = "--rules",
        paramLabel = "FILE",
        description = "Rule changes, one JSON object a line.")
    @Nullable String rules;

    /** Refuses a file that is named twice, or that the results would replace. */
    List<InputFile> files(Path out, CommandLine command) throws IOException {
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
          throw new ParameterException(
              command, name + " would be replaced by the results; choose another --out");
        }
        if (!seen.add(path)) {
          throw new ParameterException(
              command, name + " is named twice, and all its records would be duplicates");
        }
        files.add(file);
      }
      return files;
    }

    RuleFeed ruleFeed() throws IOException {
      return rules == null ? RuleFeed.none() : RuleFeed.ofFile(InputFile.of(rules).name());
    }

    private static Path resolved(Path path) throws IOException {
      return Files.exists(path) ? path.toRealPath() : path;
    }
  }

  /** Says on standard error what was rejected, and fails if nothing was accepted. */
  static FileRun of(JobConfig config, Input input, Path out, CommandLine command) throws Exception {
    EmbeddedFlink.addDefaults(config.flink());
    Configuration flink = FlinkDefaults.forFiles(config);
    List<InputFile> files = input.files(out, command);
    RuleFeed rules = input.ruleFeed();
    try (ResultFolder results = resultFolder(out);
        Watch watch = Watch.open()) {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> IOUtils.closeQuietly(results)));
      JobExecutionResult result;
      try (ProgressBar bar = new ProgressBar(watch, files, command.getErr());
          EmbeddedFlink job =
              EmbeddedFlink.submit(
                  "diagnose",
                  flink,
                  env ->
                      Pipeline.build(
                          FileInput.read(env, files, config.settings(), watch.readListener()),
                          "",
                          rules,
                          config.settings(),
                          outputs(results, watch)))) {
        result = job.awaitEnd();
      }
      results.publish();
      new SummaryPrinter(watch.summary(), result, out).printRejections(command.getErr());
      if (Meter.total(result, Meter.EVENTS) == 0) {
        throw new Failure("no record was accepted");
      }
      return new FileRun(watch.summary(), result);
    }
  }

  private static Pipeline.Outputs outputs(ResultFolder results, Watch watch) {
    return (rows, stage) ->
        Pipeline.Outputs.sinkTo(
            rows.map(watch.tap(), rows.getType())
                .name("summarize")
                .uid("summarize-" + stage)
                .setParallelism(rows.getParallelism()),
            results.sink(),
            stage);
  }

  private static ResultFolder resultFolder(Path out) {
    try {
      return new ResultFolder(out);
    } catch (IOException e) {
      throw new Failure("cannot write to " + out, e);
    }
  }
}
