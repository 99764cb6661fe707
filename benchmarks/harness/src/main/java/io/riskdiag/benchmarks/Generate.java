package io.riskdiag.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "generate", description = "Writes a workload to one file and prints its path.")
final class Generate implements Callable<Integer> {
  @Mixin Options options;

  @Parameters(description = "One of ${COMPLETION-CANDIDATES}.")
  Workload workload;

  @Override
  public Integer call() throws IOException {
    Path folder = options.folder("data/" + workload);
    InputFiles.write(workload.load(options.seed, options.scale), folder, 1)
        .forEach(System.out::println);
    return 0;
  }
}
