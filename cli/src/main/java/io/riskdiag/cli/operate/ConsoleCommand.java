package io.riskdiag.cli.operate;

import io.riskdiag.cli.Logging;
import io.riskdiag.cli.Ports;
import io.riskdiag.cli.StopSignal;
import io.riskdiag.console.Console;
import io.riskdiag.console.rows.FolderRows;
import io.riskdiag.job.config.JobConfig;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "console",
    description = "Serves the operators' web page and its JSON API, read-only, until Ctrl-C.")
public final class ConsoleCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private RowOptions rows;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "0 takes a free one. Default: ${DEFAULT-VALUE}.")
  private int port = 8090;

  @Option(
      names = "--bind",
      paramLabel = "ADDRESS",
      description = "Default: 127.0.0.1. Any but a loopback address needs RISKDIAG_CONSOLE_TOKEN.")
  private InetAddress bind = InetAddress.getLoopbackAddress();

  @Override
  public Integer call() throws Exception {
    Logging.quiet();
    JobConfig config = rows.settings.load();
    InetSocketAddress address = new InetSocketAddress(bind, Ports.checked(port, spec));
    String token = System.getenv("RISKDIAG_CONSOLE_TOKEN");
    StopSignal stop = StopSignal.install();
    try (Console console =
        rows.folder == null
            ? Console.ofTopics(config, address, token)
            : Console.ofFolder(new FolderRows(rows.folder), config.settings(), address, token)) {
      spec.commandLine()
          .getOut()
          .println(
              "The console is at "
                  + new URI("http", null, bind.getHostAddress(), console.port(), "/", null, null));
      while (!stop.await(Duration.ofMillis(200))) {
        console.check();
      }
    }
    return 0;
  }
}
