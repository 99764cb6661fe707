package io.riskdiag.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "compare", description = "Measures riskdiag beside its peers. The default mode.")
final class Compare implements Callable<Integer> {
  @Mixin Options options;

  @Option(
      names = "--workloads",
      split = ",",
      defaultValue = "dense,skewed,sparse",
      description = "Of ${COMPLETION-CANDIDATES} (${DEFAULT-VALUE}).")
  List<Workload> workloads;

  @Option(
      names = "--interfaces",
      split = ",",
      defaultValue = "file,kafka",
      description = "Of ${DEFAULT-VALUE} (both).")
  List<Transport> transports;

  @Option(
      names = "--contenders",
      split = ",",
      defaultValue = "riskdiag,sql,textbook,ceiling",
      description = "Of ${DEFAULT-VALUE} (all).")
  List<Contender> contenders;

  @Option(names = "--repeats", description = "Runs of each; the median counts (${DEFAULT-VALUE}).")
  int repeats = 1;

  @Override
  public Integer call() throws IOException, InterruptedException {
    var heats = new ArrayList<Heat>();
    for (Workload workload : workloads) {
      var references = new HashMap<Load, Reference>();
      for (Transport transport : transports) {
        var runs = new ArrayList<Measurement>();
        // Flink's file sources do not split a local file, so there is one for each reader.
        try (Arena arena = Arena.open(options, transport, Options.PARALLELISM)) {
          for (int round = 0; round < repeats; round++) {
            for (Contender contender : contenders) {
              Load load = contender.share(workload.load(options.seed, options.scale));
              Reference reference = references.computeIfAbsent(load, Reference::new);
              runs.add(Report.progress(arena.measure(contender, load, reference)));
            }
          }
        }
        heats.add(new Heat(workload, transport, runs));
      }
    }
    Files.writeString(options.folder("results").resolve("compare.svg"), Chart.svg(heats));
    Report.publish(options, "compare", table(heats), heats);
    return Report.exitCode(heats.stream().flatMap(heat -> heat.runs().stream()).toList());
  }

  private static String table(List<Heat> heats) {
    var table =
        new Table(
            "workload",
            "interface",
            "contender",
            "events",
            "wall s",
            "events/s",
            "CPU s",
            "CPU s per million",
            "riskdiag's speed",
            "target",
            "output");
    for (Heat heat : heats) {
      for (Measurement run : heat.results()) {
        Optional<Double> speedUp = heat.speedUp(run);
        Optional<String> target =
            heat.target(run.contender())
                .map(
                    times ->
                        times
                            + "×"
                            + speedUp.map(is -> is >= times ? " met" : " missed").orElse(""));
        table.row(
            run.workload(),
            run.transport(),
            run.contender(),
            run.events(),
            run.wallSeconds(),
            run.eventsPerSecond(),
            run.cpuSeconds(),
            run.cpuSecondsPerMillion(),
            speedUp.map(times -> Table.format(times) + "×").orElse(""),
            target.orElse(""),
            run.verdict());
      }
    }
    return table.toString();
  }
}
