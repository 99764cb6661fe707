package io.riskdiag.cli;

import io.riskdiag.cli.embedded.EmbeddedKafka;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "broker",
    description = "Runs a persistent single-node Kafka on loopback, until Ctrl-C.")
final class BrokerCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(
      names = "--data-dir",
      paramLabel = "DIR",
      required = true,
      description = "Where the broker keeps its topics.")
  private Path dataDir;

  @Option(
      names = "--port",
      paramLabel = "N",
      defaultValue = "9092",
      description = "The port; 0 takes a free one. Default: ${DEFAULT-VALUE}.")
  private int port;

  @Override
  public Integer call() throws Exception {

    Logging.quiet();
    StopSignal stop = StopSignal.install();
    try (EmbeddedKafka kafka = EmbeddedKafka.start(dataDir, Ports.checked(port, spec))) {
      spec.commandLine().getOut().println("Kafka is ready at " + kafka.address());
      stop.await();
    }
    return 0;
  }
}
