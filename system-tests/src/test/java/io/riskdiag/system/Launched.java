package io.riskdiag.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A process started through the launcher, from a folder outside the project. */
final class Launched implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofMinutes(2);

  static final Path PROJECT = Path.of("..").toAbsolutePath().normalize();
  static final Path LAUNCHER = PROJECT.resolve("riskdiag");

  private final Process process;
  private final Path out;
  private final Path err;

  Launched(Path folder, Object... args) throws IOException {
    this(Map.of(), folder, Call.words(LAUNCHER, Arrays.asList(args)));
  }

  /** Any program. */
  Launched(Map<String, String> environment, Path folder, List<String> command) throws IOException {
    out = Files.createTempFile(folder, "out", ".txt");
    err = Files.createTempFile(folder, "err", ".txt");

    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().put("XDG_STATE_HOME", folder.resolve("state").toString());
    builder
        .environment()
        .put("RISKDIAG_JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Djava.io.tmpdir=" + folder);
    builder.environment().putAll(environment);
    process = builder.start();
  }

  OutputStream in() {
    return process.getOutputStream();
  }

  String out() throws IOException {
    return Files.readString(out);
  }

  String err() throws IOException {
    return Files.readString(err);
  }

  /** Waits for a pattern on either output, and returns its first group. */
  String awaitText(String regex) throws IOException {
    Pattern pattern = Pattern.compile(regex);
    await()
        .atMost(PATIENCE)
        .until(() -> !process.isAlive() || pattern.matcher(out() + err()).find());
    Matcher found = pattern.matcher(out() + err());
    assertThat(found.find()).as("%s in %s", regex, out() + err()).isTrue();
    return found.groupCount() == 0 ? found.group() : found.group(1);
  }

  int awaitExit() throws Exception {
    assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
        .as("exit of a process that said %s", err())
        .isTrue();
    return process.exitValue();
  }

  /** Waits for an exit with 0, and returns standard output. */
  String succeed() throws Exception {
    assertThat(awaitExit()).as("%s%s", out(), err()).isZero();
    return out();
  }

  /** Sends SIGTERM. */
  int stop() throws Exception {
    process.destroy();
    return awaitExit();
  }

  /** Sends SIGKILL. */
  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }
}
