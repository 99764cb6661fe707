package io.riskdiag.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "start-up",
    description = "Times the whole process of diagnose on the 100-line example.")
final class StartUp implements Callable<Integer> {
  private static final int RUNS = 7;

  @Mixin Options options;

  @Override
  public Integer call() throws IOException, InterruptedException {
    var riskdiag = new Riskdiag(options, Workload.PLAIN);
    riskdiag.diagnoseExample();
    var runs = new ArrayList<Child.Usage>();
    for (int run = 0; run < RUNS; run++) {
      runs.add(riskdiag.diagnoseExample());
    }
    runs.sort(Comparator.comparingDouble(Child.Usage::wallSeconds));
    var table = new Table("runs", "median wall s", "its CPU s", "slowest wall s");
    table.row(
        RUNS,
        runs.get(RUNS / 2).wallSeconds(),
        runs.get(RUNS / 2).cpuSeconds(),
        runs.get(RUNS - 1).wallSeconds());
    Report.publish(options, "start-up", table.toString(), runs);
    return 0;
  }
}
