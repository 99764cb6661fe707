package io.riskdiag.cli.demo;

import io.riskdiag.cli.Logging;
import io.riskdiag.cli.Ports;
import io.riskdiag.cli.StopSignal;
import io.riskdiag.cli.embedded.EmbeddedKafka;
import io.riskdiag.cli.run.Deployment;
import io.riskdiag.cli.run.LocalJob;
import io.riskdiag.console.Console;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Setting;
import io.riskdiag.core.settings.ValueType;
import io.riskdiag.job.config.JobConfig;
import io.riskdiag.job.launch.Waivers;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.util.FileUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "demo",
    description =
        "Runs a broker, the job, a simulated fleet and an executor, and prints what the job finds. Leaves nothing behind.")
public final class DemoCommand implements Callable<Integer> {
  private static final Duration BACKFILL = Duration.ofHours(1);

  /** The backfill waits here for the first decision, which would time out in a few more minutes. */
  private static final Duration PAUSE_AGO = Duration.ofMinutes(8);

  private static final Setting<Duration> DURATION =
      new Setting<>("--duration", "", ValueType.POSITIVE_DURATION, "");

  @Spec private CommandSpec spec;

  @Option(
      names = "--duration",
      paramLabel = "TIME",
      description = "Ends the demo after this long, such as 90s or 5min. Default: at Ctrl-C.")
  private @Nullable String duration;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "Also serves the console on this port; 0 takes a free one.")
  private @Nullable Integer port;

  @Override
  public Integer call() throws Exception {
    Logging.quiet();
    long endMs =
        duration == null
            ? Long.MAX_VALUE
            : System.currentTimeMillis()
                + DURATION.parse(duration.matches("\\d+") ? duration + "s" : duration).toMillis();
    InetSocketAddress address =
        port == null
            ? null
            : new InetSocketAddress(InetAddress.getLoopbackAddress(), Ports.checked(port, spec));
    StopSignal stop = StopSignal.install();
    PrintWriter err = spec.commandLine().getErr();
    Path folder = Files.createTempDirectory("riskdiag-demo-");
    err.println("Starting Kafka and the job...");
    try (EmbeddedKafka kafka = EmbeddedKafka.start(folder, 0)) {
      JobConfig config =
          JobConfig.of(
              Map.of(
                  Keys.BOOTSTRAP_SERVERS.key(),
                  kafka.address(),
                  CoreOptions.DEFAULT_PARALLELISM.key(),
                  "1",
                  CheckpointingOptions.CHECKPOINTS_DIRECTORY.key(),
                  folder.resolve("checkpoints").toString(),
                  CheckpointingOptions.CHECKPOINTING_INTERVAL.key(),
                  "2s"));
      long presentMs = System.currentTimeMillis();
      try (LocalJob job =
              LocalJob.start(Deployment.embedded(config), null, new Waivers(), line -> {});
          SimulatedPlatform platform =
              new SimulatedPlatform(config.settings(), presentMs, BACKFILL);
          Ticker ticker = new Ticker(config.settings(), spec.commandLine().getOut());
          Console console = address == null ? null : Console.ofTopics(config, address, null)) {
        if (console != null) {
          err.println("The console is at http://127.0.0.1:" + console.port() + "/");
        }
        err.println(
            "Kafka is at "
                + kafka.address()
                + ". Replaying the last hour of "
                + platform.merchants()
                + " merchants, then going live. Times are UTC; Ctrl-C ends it.");
        while (!stop.isReceived() && System.currentTimeMillis() < endMs && job.look()) {
          platform.runUntil(
              platform.hasConfirmed()
                  ? System.currentTimeMillis()
                  : presentMs - PAUSE_AGO.toMillis());
          ticker.poll(Duration.ofMillis(200)).forEach(platform::confirm);
        }
      }
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
    return 0;
  }
}
