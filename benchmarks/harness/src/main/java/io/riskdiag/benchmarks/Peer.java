package io.riskdiag.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The command lines of a peer. Its settings are in {@code peers.conf} and its own {@code .conf}.
 */
record Peer(Options options, Contender contender) {
  /** The launcher's inlining and heap flags are left out, as they gained the peers nothing. */
  private static final List<String> JVM_FLAGS =
      List.of(
          "-XX:+UseParallelGC",
          "-XX:+IgnoreUnrecognizedVMOptions",
          "-XX:+UseTransparentHugePages",
          "--add-opens=java.base/java.util=ALL-UNNAMED",
          "--add-opens=java.base/java.lang=ALL-UNNAMED",
          "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn");

  ProcessBuilder onFiles(Path inputFolder, Path out) throws IOException {
    return command(
        "peer.input=" + inputFolder.toUri(),
        "peer.output=" + out.resolve("rows").toUri(),
        "execution.checkpointing.dir=" + options.scratch("checkpoints").toUri(),
        "rest.port=" + Child.freePort());
  }

  ProcessBuilder onKafka(KafkaJob job) throws IOException {
    return command(
        "peer.servers=" + job.servers(),
        "peer.input=" + job.inputTopic(),
        "peer.output=" + job.topic("rows"),
        "execution.checkpointing.dir=" + job.checkpoints().toUri(),
        "rest.port=" + job.restPort());
  }

  private ProcessBuilder command(String... wiring) throws IOException {
    String module = contender == Contender.SQL ? "sql" : "datastream";
    String mainClass =
        switch (contender) {
          case SQL -> "SqlPeer";
          case TEXTBOOK -> "TextbookPeer";
          case CEILING -> "CeilingPeer";
          case RISKDIAG -> throw new IllegalStateException("riskdiag is no peer");
        };
    Path target = Options.HOME.resolve(module).resolve("target");
    String libraries = Files.readString(target.resolve("classpath")).strip();

    var words = new ArrayList<String>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.addAll(JVM_FLAGS);
    words.add("-Djava.io.tmpdir=" + options.scratch("tmp"));
    words.addAll(List.of("-cp", target.resolve("classes") + File.pathSeparator + libraries));
    words.add("io.riskdiag.benchmarks." + module + "." + mainClass);
    words.add("parallelism.default=" + Options.PARALLELISM);
    words.add("peer.out-of-orderness-seconds=" + Load.OUT_OF_ORDERNESS_MS / 1000);
    words.addAll(settings("peers"));
    words.addAll(settings(contender.toString()));
    words.addAll(List.of(wiring));
    words.addAll(options.peerSettings);
    return new ProcessBuilder(words);
  }

  private static List<String> settings(String name) throws IOException {
    Path file = Options.HOME.resolve("settings").resolve(name + ".conf");
    List<String> lines = Files.exists(file) ? Files.readAllLines(file) : List.of();
    return lines.stream().filter(line -> !line.isBlank() && !line.startsWith("#")).toList();
  }
}
