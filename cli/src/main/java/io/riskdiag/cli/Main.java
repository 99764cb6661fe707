package io.riskdiag.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.riskdiag.cli.demo.DemoCommand;
import io.riskdiag.cli.diagnose.BacktestCommand;
import io.riskdiag.cli.diagnose.DiagnoseCommand;
import io.riskdiag.cli.doctor.DoctorCommand;
import io.riskdiag.cli.input.CheckInputCommand;
import io.riskdiag.cli.input.DeadLettersCommand;
import io.riskdiag.cli.operate.ConsoleCommand;
import io.riskdiag.cli.operate.ExplainCommand;
import io.riskdiag.cli.operate.MerchantCommand;
import io.riskdiag.cli.operate.RulesCommand;
import io.riskdiag.cli.operate.TailCommand;
import io.riskdiag.cli.operate.TopCommand;
import io.riskdiag.cli.run.RestoreCommand;
import io.riskdiag.cli.run.RunCommand;
import io.riskdiag.cli.savepoint.SavepointCommand;
import io.riskdiag.core.Words;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.core.settings.SettingException;
import io.riskdiag.job.Failure;
import io.riskdiag.job.snapshot.Snapshot;
import io.riskdiag.job.source.file.InputFile;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code riskdiag} command. Exits 0 when it ran, 1 when it could not, 2 for a wrong call. */
@Command(
    name = "riskdiag",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    description =
        "Finds lost, replayed and stuck batch offsets, and migrates merchants between risk tiers.",
    subcommands = {
      DemoCommand.class,
      DiagnoseCommand.class,
      RunCommand.class,
      RestoreCommand.class,
      SavepointCommand.class,
      DoctorCommand.class,
      CheckInputCommand.class,
      DeadLettersCommand.class,
      ConsoleCommand.class,
      TopCommand.class,
      TailCommand.class,
      ExplainCommand.class,
      MerchantCommand.class,
      RulesCommand.class,
      BacktestCommand.class,
      BrokerCommand.class,
      CommandLine.HelpCommand.class
    })
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    System.exit(
        execute(
            new PrintWriter(System.out, true, UTF_8),
            new PrintWriter(System.err, true, UTF_8),
            args));
  }

  public static int execute(PrintWriter out, PrintWriter err, String... args) {
    return new CommandLine(new Main())
        .setOut(out)
        .setErr(err)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler(
            (wrong, given) -> {
              err.println("riskdiag: " + Words.printable(String.valueOf(wrong.getMessage())));
              CommandLine.UnmatchedArgumentException.printSuggestions(wrong, err);
              err.println(
                  "See '" + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
              return CommandLine.ExitCode.USAGE;
            })
        .setExecutionExceptionHandler(
            (thrown, command, parsed) -> {
              err.println("riskdiag: " + Words.printable(explain(thrown)));
              if (System.getenv("RISKDIAG_LOG") != null) {
                thrown.printStackTrace(err);
              }
              return thrown instanceof SettingException
                  ? CommandLine.ExitCode.USAGE
                  : CommandLine.ExitCode.SOFTWARE;
            })
        .execute(args);
  }

  private static String explain(Exception thrown) {
    return thrown instanceof SettingException
            || thrown instanceof Failure
            || thrown instanceof Snapshot.Unusable
            || thrown instanceof InputFile.Unreadable
        ? String.valueOf(thrown.getMessage())
        : Failure.rootMessage(thrown) + " (RISKDIAG_LOG=warn shows more)";
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "riskdiag "
            + Main.class.getPackage().getImplementationVersion()
            + " (state format "
            + Encoder.FORMAT
            + ")"
      };
    }
  }
}
