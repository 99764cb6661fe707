package io.riskdiag.benchmarks;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "state",
    description =
        "Feeds the job on Kafka in stages, and measures its speed, snapshots and restore.")
final class StateSize implements Callable<Integer> {
  private static final long STAGE_MS = Duration.ofHours(3).toMillis();

  /**
   * The job after one stage. A checkpoint also holds what RocksDB has yet to compact away; a
   * savepoint holds live state only.
   */
  record Stage(
      double eventHours,
      double eventsPerSecond,
      FlinkRest.Checkpoint checkpoint,
      long savepointBytes) {}

  /** {@code restoreSeconds} runs from the launch after a SIGKILL until all tasks run. */
  record Run(Workload workload, int merchants, List<Stage> stages, double restoreSeconds) {}

  @Mixin Options options;

  @Option(
      names = "--workloads",
      split = ",",
      defaultValue = "plain,busy-fleet,day",
      description = "Of plain, busy-fleet and day (all).")
  List<Workload> workloads;

  @Override
  public Integer call() throws IOException, InterruptedException {
    var table =
        new Table(
            "workload",
            "merchants",
            "event hours",
            "events/s",
            "checkpoint KiB",
            "checkpoint ms",
            "live bytes per merchant",
            "restore s");
    var runs = new ArrayList<Run>();
    for (Workload workload : workloads) {
      Run run = measure(workload.load(options.seed, options.scale));
      runs.add(run);
      for (Stage stage : run.stages()) {
        boolean last = stage.equals(run.stages().get(run.stages().size() - 1));
        table.row(
            workload,
            run.merchants(),
            stage.eventHours(),
            stage.eventsPerSecond(),
            stage.checkpoint().stateBytes() / 1024,
            stage.checkpoint().durationMs(),
            stage.savepointBytes() / run.merchants(),
            last ? run.restoreSeconds() : "");
      }
    }
    Report.publish(options, "state", table.toString(), runs);
    return 0;
  }

  private Run measure(Load load) throws IOException, InterruptedException {
    try (var broker = new Broker(options);
        var feed = new Feed(broker, load, Feed.Visibility.BY_STAGE)) {
      var job = KafkaJob.prepare(options, broker, feed.topic(), List.of(Output.DIAGNOSES));
      var riskdiag = new Riskdiag(options, load.workload());
      var stages = new ArrayList<Stage>();
      var child = new Child(riskdiag.run(job), options.log(load.workload() + "-state"));
      try {
        child.awaitLine(Riskdiag.RUNNING);
        for (long untilMs = load.startMs(); untilMs < load.endMs(); ) {
          untilMs = Math.min(load.endMs(), untilMs + STAGE_MS);
          stages.add(stage(load, untilMs, feed, broker, job, child));
        }
      } finally {
        child.kill();
      }
      try (var restored = new Child(riskdiag.run(job), options.log(load.workload() + "-restore"))) {
        restored.awaitLine("Resuming");
        restored.awaitLine(Riskdiag.RUNNING);
        return new Run(load.workload(), load.merchants(), stages, restored.usage().wallSeconds());
      }
    } finally {
      options.scratch("");
    }
  }

  private Stage stage(Load load, long untilMs, Feed feed, Broker broker, KafkaJob job, Child child)
      throws IOException, InterruptedException {
    long before = feed.sent();
    feed.stageUntil(untilMs);
    // Every merchant has a row at every slide end that the clock passes, unless its first event was
    // lost.
    long slides = (untilMs - load.startMs()) / Load.SLIDE_MS - 1;
    long rows = slides * load.merchants() - load.merchants() / 100;
    long startNanos = System.nanoTime();
    feed.publishStage();
    child.await("its rows", () -> broker.written(job.topic(Output.DIAGNOSES.name())) >= rows);
    double seconds = (System.nanoTime() - startNanos) / 1e9;
    var rest = new FlinkRest(child, job.restPort());
    rest.checkpoint();
    return new Stage(
        (untilMs - load.startMs()) / 3.6e6,
        (feed.sent() - before) / seconds,
        rest.statistics(),
        rest.savepointBytes(options.scratch("savepoint")));
  }
}
