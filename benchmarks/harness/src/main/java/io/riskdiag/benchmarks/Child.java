package io.riskdiag.benchmarks;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** A process that the harness started. Its clock starts at its launch. */
final class Child implements AutoCloseable {
  interface Condition {
    boolean holds() throws IOException, InterruptedException;
  }

  record Usage(double wallSeconds, double cpuSeconds) {}

  private static final Duration PATIENCE = Duration.ofMinutes(30);
  private static final Pattern SHELL_TIME = Pattern.compile("(\\d+)m(\\d+)[.,](\\d+)s");

  private final long startNanos = System.nanoTime();
  private final Process process;
  private final Path log;

  Child(ProcessBuilder command, Path log) throws IOException {
    this.log = log;
    process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
  }

  /** Runs a command to its end. Java cannot read the CPU time of an ended process; a shell can. */
  static Usage complete(ProcessBuilder command, Path log) throws IOException, InterruptedException {
    Path times = Path.of(log + ".times");
    String script = "\"$@\"; status=$?; times > \"$0\"; exit $status";
    command.command().addAll(0, List.of("bash", "-c", script, times.toString()));
    try (var child = new Child(command, log)) {
      if (!child.process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)
          || child.process.exitValue() != 0) {
        throw child.failure("did not complete");
      }
      double wallSeconds = child.wallSeconds();
      double cpuSeconds =
          SHELL_TIME
              .matcher(Files.readString(times))
              .results()
              .mapToDouble(
                  time ->
                      60.0 * Integer.parseInt(time.group(1))
                          + Double.parseDouble(time.group(2) + "." + time.group(3)))
              .sum();
      Files.delete(times);
      return new Usage(wallSeconds, cpuSeconds);
    }
  }

  static int freePort() throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** What the running process has used so far. */
  Usage usage() {
    return new Usage(
        wallSeconds(), process.info().totalCpuDuration().orElseThrow().toMillis() / 1e3);
  }

  void await(String what, Condition condition) throws IOException, InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.holds()) {
      if (!process.isAlive() || System.nanoTime() - deadline > 0) {
        throw failure((process.isAlive() ? "timed out" : "ended") + " before " + what);
      }
      Thread.sleep(100);
    }
  }

  void awaitLine(String start) throws IOException, InterruptedException {
    await(
        "it said " + start,
        () -> Files.readAllLines(log).stream().anyMatch(line -> line.startsWith(start)));
  }

  void kill() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }

  /** Asks first, so that a profiler in the process can write its recording. */
  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroy);
    process.destroy();
    process.onExit().completeOnTimeout(process, 60, TimeUnit.SECONDS).join();
    kill();
  }

  private double wallSeconds() {
    return (System.nanoTime() - startNanos) / 1e9;
  }

  private IOException failure(String what) {
    return new IOException("a process " + what + "; see " + log);
  }
}
