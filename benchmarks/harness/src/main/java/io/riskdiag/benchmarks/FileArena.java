package io.riskdiag.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** File to file, timed from the launch of the process to its exit. */
final class FileArena implements Arena {
  private record Input(Path folder, List<Path> files) {}

  private final Options options;
  private final int fileCount;
  private final Map<Load, Input> inputs = new HashMap<>();

  FileArena(Options options, int fileCount) {
    this.options = options;
    this.fileCount = fileCount;
  }

  @Override
  public Measurement measure(Contender contender, Load load, Reference reference)
      throws IOException, InterruptedException {
    Input input = inputs.get(load);
    if (input == null) {
      Path folder = options.scratch("input-" + inputs.size());
      input = new Input(folder, InputFiles.write(load, folder, fileCount));
      inputs.put(load, input);
    }
    Path out = options.scratch("output");
    ProcessBuilder command =
        contender == Contender.RISKDIAG
            ? new Riskdiag(options, load.workload()).diagnose(input.files(), out)
            : new Peer(options, contender).onFiles(input.folder(), out);
    Child.Usage usage =
        Child.complete(command, options.log(load.workload() + "-file-" + contender));

    Optional<String> mismatch = Optional.empty();
    for (Output output : contender.outputs(load.workload())) {
      if (mismatch.isEmpty()) {
        mismatch = output.mismatch(output.readFiles(out), reference);
      }
    }
    options.scratch("output");
    return new Measurement(
        load.workload(),
        Transport.FILE,
        contender,
        reference.events(),
        usage.wallSeconds(),
        usage.cpuSeconds(),
        mismatch.orElse(null));
  }

  @Override
  public void close() throws IOException {
    options.scratch("");
  }
}
