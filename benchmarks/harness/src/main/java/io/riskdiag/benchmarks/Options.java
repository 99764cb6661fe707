package io.riskdiag.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The options of every mode, and the folders that they name. */
final class Options {
  static final Path HOME = Path.of(System.getProperty("benchmarks.home", "benchmarks"));
  static final int PARALLELISM = 2;

  @Option(names = "--seed", description = "Seed of the input (${DEFAULT-VALUE}).")
  long seed = 1;

  @Option(names = "--scale", description = "Multiplies the size of the input (${DEFAULT-VALUE}).")
  double scale = 1;

  @Option(names = "--partitions", description = "Partitions of each topic (${DEFAULT-VALUE}).")
  int partitions = 4;

  @Option(names = "--work", description = "Folder for data, logs and results (${DEFAULT-VALUE}).")
  Path work = HOME.resolve("target/work");

  @Option(names = "--launcher", description = "The riskdiag to measure (${DEFAULT-VALUE}).")
  Path launcher = HOME.resolveSibling("riskdiag");

  @Option(names = "-D", paramLabel = "KEY=VALUE", description = "A setting for riskdiag.")
  List<String> settings = new ArrayList<>();

  @Option(names = "-P", paramLabel = "KEY=VALUE", description = "A setting for the peers.")
  List<String> peerSettings = new ArrayList<>();

  Path folder(String name) throws IOException {
    return Files.createDirectories(work.toAbsolutePath().resolve(name));
  }

  Path log(String name) throws IOException {
    return folder("logs").resolve(name + ".log");
  }

  /** Empties a folder for data that lives no longer than the run, and returns it. */
  Path scratch(String name) throws IOException {
    try (Stream<Path> paths = Files.walk(folder("scratch/" + name))) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
    return folder("scratch/" + name);
  }
}
