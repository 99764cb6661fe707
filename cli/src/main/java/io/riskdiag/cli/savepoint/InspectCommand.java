package io.riskdiag.cli.savepoint;

import io.riskdiag.cli.Logging;
import io.riskdiag.cli.Table;
import io.riskdiag.cli.Tables;
import io.riskdiag.core.Words;
import io.riskdiag.job.config.JobConfig;
import io.riskdiag.job.config.SettingOptions;
import io.riskdiag.job.snapshot.Snapshot;
import io.riskdiag.model.json.Json;
import java.io.PrintWriter;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.apache.flink.core.fs.FileSystem;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "inspect",
    description = "Shows what a snapshot holds. Needs no broker, and changes nothing.")
final class InspectCommand implements Callable<Integer> {
  private static final int PENDING_SHOWN = 20;

  @Spec private CommandSpec spec;
  @Mixin private SettingOptions options;

  @Parameters(paramLabel = "PATH", description = "A savepoint or checkpoint.")
  private String path;

  @Option(
      names = "--merchant",
      paramLabel = "ID",
      description = "Also shows this merchant's ledgers, gaps and decisions.")
  private @Nullable String merchantId;

  @Option(names = "--json", description = "One JSON object.")
  private boolean json;

  @Override
  public Integer call() throws Exception {
    Logging.quiet();
    JobConfig config = options.load();
    FileSystem.initialize(config.flink(), null);
    Inspection found = Inspection.of(Snapshot.read(Snapshot.locate(path)), config, merchantId);
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(Json.of(found));
    } else {
      print(found, out);
    }
    return 0;
  }

  private static void print(Inspection found, PrintWriter out) {
    out.println(
        "Written at "
            + found.writtenAt()
            + " in state format "
            + found.stateFormat()
            + (found.drained() ? ", by a drained job that cannot be resumed." : "."));
    out.println(
        found.evaluatedThrough() == null
            ? "No window was evaluated yet."
            : "The last window ends at " + found.evaluatedThrough() + ".");
    out.println(
        "Merchants above LOW: "
            + (found.tiers().isEmpty()
                ? "none"
                : found.tiers().entrySet().stream()
                    .map(tier -> tier.getValue() + " " + tier.getKey())
                    .collect(Collectors.joining(", ")))
            + ". On hold: "
            + found.holds()
            + ".");
    print("Source positions", new Table("partition", "next to read"), found.positions(), out);
    print(
        "Settings, apart from defaults and client properties",
        new Table("setting", "value"),
        found.settings(),
        out);
    out.println(
        "\n"
            + Words.count(found.pending().size(), "pending decision")
            + (found.pending().size() > PENDING_SHOWN ? "; --json lists all" : ""));
    Tables.decisions(found.pending().stream().limit(PENDING_SHOWN).toList()).print(out);
    Inspection.OneMerchant merchant = found.merchant();
    if (merchant != null) {
      out.println(
          "\nMerchant "
              + Words.printable(merchant.merchantId())
              + ": "
              + Tables.standing(merchant.standing()));
      out.println("\n" + Words.count(merchant.ledgers().size(), "ledger"));
      Tables.ledgers(merchant.ledgers()).print(out);
      out.println("\n" + Words.count(merchant.history().size(), "decision"));
      Tables.decisions(merchant.history()).print(out);
    }
  }

  private static void print(String title, Table table, Map<String, String> pairs, PrintWriter out) {
    out.println("\n" + title);
    pairs.forEach(table::add);
    table.print(out);
  }
}
