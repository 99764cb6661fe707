package io.riskdiag.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The harness. It exits 1 when a run fails or writes wrong rows; a missed target is a result. */
@Command(
    name = "benchmarks/run",
    subcommands = {
      Compare.class,
      Shapes.class,
      StateSize.class,
      Delay.class,
      StartUp.class,
      ConsoleLoad.class,
      Generate.class
    })
public final class Benchmarks {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  private Benchmarks() {}

  public static void main(String[] args) {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () ->
                    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly)));
    var words = new ArrayList<>(List.of(args));
    if (args.length == 0
        || (args[0].startsWith("-") && !List.of("-h", "--help").contains(args[0]))) {
      words.add(0, "compare");
    }
    var cli =
        new CommandLine(new Benchmarks())
            .setExecutionExceptionHandler(
                (error, command, parsed) -> {
                  if (!(error instanceof IOException)) {
                    throw error;
                  }
                  System.err.println("benchmarks: " + error.getMessage());
                  return 1;
                });
    System.exit(cli.execute(words.toArray(String[]::new)));
  }
}
