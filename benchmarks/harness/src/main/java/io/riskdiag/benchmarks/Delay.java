package io.riskdiag.benchmarks;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "delay",
    description =
        "Feeds the job live, and measures the time from a slide's end to its committed rows.")
final class Delay implements Callable<Integer> {

  record Result(
      int eventsPerSecond,
      int rows,
      double p50Seconds,
      double p99Seconds,
      double maxSeconds,
      double feedBehindSeconds,
      double cpuSecondsPerMillion) {}

  @Mixin Options options;

  @Option(
      names = "--rate",
      required = true,
      description = "Events per second: half of what compare gives for dense on Kafka.")
  int rate;

  @Option(names = "--slides", description = "How long to run (${DEFAULT-VALUE}).")
  int slides = 6;

  @Override
  public Integer call() throws IOException, InterruptedException, ExecutionException {
    Result result;
    try (var broker = new Broker(options)) {
      result = measure(broker);
    } finally {
      options.scratch("");
    }
    var table =
        new Table(
            "events/s",
            "rows",
            "p50 s",
            "p99 s",
            "max s",
            "feed at most behind, s",
            "CPU s per million");
    table.row(
        result.eventsPerSecond(),
        result.rows(),
        result.p50Seconds(),
        result.p99Seconds(),
        result.maxSeconds(),
        result.feedBehindSeconds(),
        result.cpuSecondsPerMillion());
    Report.publish(options, "delay", table.toString(), result);
    return 0;
  }

  private Result measure(Broker broker)
      throws IOException, InterruptedException, ExecutionException {
    int merchants = Workload.DENSE.load(options.seed, 1).merchants();
    long startMs = System.currentTimeMillis() + 15_000; // time for the job to start
    var load =
        new Load(
            Workload.DENSE,
            options.seed,
            merchants,
            Math.toIntExact(rate * Load.SLIDE_MS / 1000),
            startMs,
            Duration.ofDays(1).toMillis());
    var done = new AtomicBoolean();
    try (var feed = new Feed(broker, load, Feed.Visibility.AT_ONCE)) {
      var job = KafkaJob.prepare(options, broker, feed.topic(), List.of(Output.DIAGNOSES));
      try (var child =
              new Child(new Riskdiag(options, Workload.DENSE).run(job), options.log("delay"));
          var rows = new CommittedRows(broker, job.topic(Output.DIAGNOSES.name()))) {
        var behindMs = new FutureTask<>(() -> feedLive(feed, done));
        new Thread(behindMs, "feed").start();
        var delays = new ArrayList<Double>();
        try {
          child.await(
              "its rows",
              () -> {
                rows.poll(
                    Duration.ofMillis(100),
                    Row.Diagnosis.class,
                    row -> delays.add((System.currentTimeMillis() - row.windowEndMs()) / 1e3));
                return delays.size() >= slides * merchants;
              });
        } finally {
          done.set(true);
        }
        Collections.sort(delays);
        return new Result(
            rate,
            delays.size(),
            delays.get(delays.size() / 2),
            delays.get(delays.size() * 99 / 100),
            delays.get(delays.size() - 1),
            behindMs.get() / 1e3,
            child.usage().cpuSeconds() * 1e6 / feed.sent());
      }
    }
  }

  /** Returns the longest that sending was behind the wall clock, which would add to the delay. */
  private static long feedLive(Feed feed, AtomicBoolean done) throws InterruptedException {
    long behindMs = 0;
    while (!done.get()) {
      long nowMs = System.currentTimeMillis();
      feed.sendUntil(nowMs);
      behindMs = Math.max(behindMs, System.currentTimeMillis() - nowMs);
      Thread.sleep(10);
    }
    return behindMs;
  }
}
