package io.riskdiag.cli.operate;

import io.riskdiag.cli.Colour;
import io.riskdiag.cli.Logging;
import io.riskdiag.cli.Table;
import io.riskdiag.cli.Tables;
import io.riskdiag.console.model.FleetModel;
import io.riskdiag.console.model.Freshness;
import io.riskdiag.console.model.Views;
import io.riskdiag.core.Words;
import io.riskdiag.job.config.JobConfig;
import io.riskdiag.model.Tier;
import io.riskdiag.model.json.Json;
import io.riskdiag.model.row.FleetRow;
import io.riskdiag.model.row.Severity;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "top", description = "Shows the fleet at a glance, with its worst merchants.")
public final class TopCommand implements Callable<Integer> {
  record Glance(
      Freshness freshness,
      @Nullable FleetRow latest,
      Map<Tier, Long> tiers,
      long pendingDecisions,
      List<Views.Line> worst) {}

  @Spec private CommandSpec spec;
  @Mixin private RowOptions rows;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "The merchants to list. Default: ${DEFAULT-VALUE}.")
  private int limit = 20;

  @Option(names = "--json", description = "One JSON object.")
  private boolean json;

  @Override
  public Integer call() throws Exception {
    if (limit < 1) {
      throw new ParameterException(spec.commandLine(), "--limit must be at least 1");
    }
    Logging.quiet();
    JobConfig config = rows.settings.load();
    FleetModel model = new FleetModel(config.settings(), rows.allowance(config));
    rows.store(config).present(model::add);
    Views.Fleet fleet = model.fleet(Instant.now());
    Glance glance =
        new Glance(
            fleet.freshness(),
            fleet.latest(),
            fleet.tiers(),
            model.decisions(Instant.MAX, Instant.MAX, null, 1).pendingCount(),
            model.merchants("", null, limit).merchants().stream()
                .filter(line -> line.status() != Views.Status.HEALTHY)
                .toList());
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(Json.of(glance));
    } else {
      print(glance, out);
    }
    return 0;
  }

  private static void print(Glance glance, PrintWriter out) {
    out.println(Colour.of(glance.freshness.state(), glance.freshness.message()));
    FleetRow fleet = glance.latest;
    if (fleet == null) {
      return;
    }
    out.println(
        "At "
            + fleet.windowEnd()
            + ", of "
            + Words.count(fleet.merchants(), "merchant")
            + ": "
            + fleet.critical()
            + " critical, "
            + fleet.warning()
            + " warning, "
            + fleet.healthy()
            + " healthy.");
    if (fleet.guard()) {
      out.println(
          Colour.of(
              Severity.CRITICAL,
              "The guard is up, so there are no strikes: "
                  + fleet.affected()
                  + " of "
                  + fleet.judged()
                  + " judged merchants are affected, and "
                  + fleet.stalled()
                  + " stalled."));
    }
    out.println(
        "Tiers: "
            + glance.tiers.entrySet().stream()
                .map(tier -> tier.getValue() + " " + tier.getKey())
                .collect(Collectors.joining(", "))
            + ". "
            + Words.count(glance.pendingDecisions, "decision")
            + " pending.");
    Table table = new Table("merchant", "status", "tier", "strikes", "streak", "findings");
    for (Views.Line line : glance.worst) {
      table.add(
          line.merchantId(),
          line.status(),
          line.tier() + (line.hold() ? " (hold)" : ""),
          line.strikes(),
          line.criticalStreak(),
          line.status() == Views.Status.SILENT
              ? "last diagnosed at " + Objects.toString(line.lastWindowEnd(), "an earlier time")
              : Tables.findings(line.findings()));
    }
    table.print(out);
  }
}
