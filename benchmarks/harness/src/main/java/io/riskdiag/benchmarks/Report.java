package io.riskdiag.benchmarks;

import com.fasterxml.jackson.databind.SerializationFeature;
import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A mode's results with the conditions of the run, as they go into its JSON file. */
record Report<T>(
    Machine machine,
    long seed,
    double scale,
    List<String> settings,
    List<String> peerSettings,
    T results) {

  record Machine(String system, int cores, long memoryBytes, String java) {
    static Machine current() {
      var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
      return new Machine(
          system.getName() + " " + system.getArch(),
          system.getAvailableProcessors(),
          system.getTotalMemorySize(),
          Runtime.version().toString());
    }
  }

  /** Prints the Markdown, and writes it and the results under the mode's name. */
  static <T> void publish(Options options, String mode, String markdown, T results)
      throws IOException {
    Path folder = options.folder("results");
    var report =
        new Report<>(
            Machine.current(),
            options.seed,
            options.scale,
            options.settings,
            options.peerSettings,
            results);
    Output.JSON
        .writer(
            SerializationFeature.INDENT_OUTPUT, SerializationFeature.WRITE_ENUMS_USING_TO_STRING)
        .writeValue(folder.resolve(mode + ".json").toFile(), report);
    Files.writeString(folder.resolve(mode + ".md"), markdown);
    System.out.print(markdown);
    System.err.println("Results are in " + folder.resolve(mode) + ".*");
  }

  static Measurement progress(Measurement run) {
    System.err.printf(
        "%s, %s, %s: %,d events in %.1f s, %.1f CPU s, %,.0f/s, output: %s%n",
        run.workload(),
        run.transport(),
        run.contender(),
        run.events(),
        run.wallSeconds(),
        run.cpuSeconds(),
        run.eventsPerSecond(),
        run.verdict());
    return run;
  }

  static int exitCode(List<Measurement> runs) {
    return runs.stream().allMatch(run -> run.mismatch() == null) ? 0 : 1;
  }
}
