package io.riskdiag.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The command lines that drive riskdiag through its launcher, with its default settings. */
record Riskdiag(Options options, Workload workload) {
  static final String RUNNING = "Running as job";

  private static final List<String> TOPICS =
      List.of(
          "diagnoses", "batches", "fleet", "decisions", "standings", "sessions", "dead-letters");

  ProcessBuilder diagnose(List<Path> files, Path out) {
    var args = new ArrayList<>(List.of("diagnose", "--out", out.toString()));
    files.forEach(file -> args.add(file.toString()));
    return command(args, List.of());
  }

  /** The first call also lets the launcher build, which no timed run should have to. */
  Child.Usage diagnoseExample() throws IOException, InterruptedException {
    return Child.complete(
        diagnose(
            List.of(options.launcher.toAbsolutePath().resolveSibling("examples/events.jsonl")),
            options.scratch("output")),
        options.log("example"));
  }

  ProcessBuilder run(KafkaJob job) {
    var settings = new ArrayList<String>();
    settings.add("kafka.bootstrap-servers=" + job.servers());
    settings.add("source.topic=" + job.inputTopic());
    settings.add("job.name=" + job.name());
    settings.add("execution.checkpointing.dir=" + job.checkpoints().toUri());
    settings.add("rest.port=" + job.restPort());
    settings.add("topics.rules=" + job.topic("rules"));
    TOPICS.forEach(topic -> settings.add("topics." + topic + "=" + job.topic(topic)));
    return command(List.of("run"), settings);
  }

  ProcessBuilder command(List<String> args, List<String> settings) {
    var words = new ArrayList<>(List.of(options.launcher.toAbsolutePath().toString()));
    words.addAll(args);
    words.addAll(List.of("-D", "parallelism.default=" + Options.PARALLELISM));
    settings.forEach(setting -> words.addAll(List.of("-D", setting)));
    if (workload == Workload.MAPPED) {
      Transaction.MAPPING.forEach(setting -> words.addAll(List.of("-D", setting)));
    }
    options.settings.forEach(setting -> words.addAll(List.of("-D", setting)));
    var command = new ProcessBuilder(words);
    command.environment().merge("RISKDIAG_JAVA_OPTS", heapLimit(), (own, heap) -> heap + " " + own);
    return command;
  }

  private String heapLimit() {
    return switch (workload) {
      case MILLION_MERCHANTS -> "-Xmx2g";
      case TEN_GIGABYTES -> "-Xmx1g";
      default -> "";
    };
  }
}
