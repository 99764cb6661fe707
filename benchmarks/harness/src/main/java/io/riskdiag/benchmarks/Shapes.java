package io.riskdiag.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "shapes",
    description = "Measures riskdiag on awkward and large inputs, each at two sizes.")
final class Shapes implements Callable<Integer> {
  private static final double SMALL = 0.25;

  /** One workload at a quarter of its size and whole. */
  record Pair(Measurement small, Measurement large) {}

  @Mixin Options options;

  @Option(
      names = "--workloads",
      split = ",",
      defaultValue =
          "plain,hot-merchant,every-second-offset,random-offsets,batch-per-record,snake-case-iso,mapped,round-robin,pulsar,million-merchants,ten-gigabytes",
      description = "Of ${COMPLETION-CANDIDATES} (${DEFAULT-VALUE}).")
  List<Workload> workloads;

  @Override
  public Integer call() throws IOException, InterruptedException {
    var table =
        new Table(
            "workload",
            "interface",
            "events",
            "wall s",
            "events/s",
            "CPU s",
            "CPU s at a quarter",
            "growth",
            "output");
    var pairs = new ArrayList<Pair>();
    for (Workload workload : workloads) {
      var pair = new Pair(measure(workload, SMALL), measure(workload, 1));
      pairs.add(pair);
      Measurement large = pair.large();
      table.row(
          workload,
          large.transport(),
          large.events(),
          large.wallSeconds(),
          large.eventsPerSecond(),
          large.cpuSeconds(),
          pair.small().cpuSeconds(),
          Table.format(large.cpuSeconds() / pair.small().cpuSeconds()) + "×",
          (pair.small().mismatch() == null ? large : pair.small()).verdict());
    }
    Report.publish(options, "shapes", table.toString(), pairs);
    return Report.exitCode(
        pairs.stream().flatMap(pair -> Stream.of(pair.small(), pair.large())).toList());
  }

  private Measurement measure(Workload workload, double share)
      throws IOException, InterruptedException {
    Load load = workload.load(options.seed, options.scale * share);
    Transport transport =
        switch (workload) {
          case ROUND_ROBIN -> Transport.KAFKA;
          case PULSAR -> Transport.PULSAR;
          default -> Transport.FILE;
        };
    try (Arena arena = Arena.open(options, transport, 1)) {
      return Report.progress(arena.measure(Contender.RISKDIAG, load, new Reference(load)));
    }
  }
}
