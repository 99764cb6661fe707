package io.riskdiag.cli.operate;

import io.riskdiag.cli.Colour;
import io.riskdiag.cli.Logging;
import io.riskdiag.cli.Table;
import io.riskdiag.cli.Tables;
import io.riskdiag.console.model.FleetModel;
import io.riskdiag.console.model.Freshness;
import io.riskdiag.console.model.Owed;
import io.riskdiag.console.model.Story;
import io.riskdiag.console.rows.RowStore;
import io.riskdiag.console.rows.RuleHistory;
import io.riskdiag.core.Slides;
import io.riskdiag.core.Words;
import io.riskdiag.core.rules.RuleBook;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.Failure;
import io.riskdiag.job.config.JobConfig;
import io.riskdiag.model.json.Json;
import io.riskdiag.model.row.BatchReport;
import io.riskdiag.model.row.Decision;
import io.riskdiag.model.row.Diagnosis;
import io.riskdiag.model.row.FleetRow;
import io.riskdiag.model.row.RowKind;
import io.riskdiag.model.row.Standing;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "explain",
    description =
        "Tells one merchant's standing, findings, what it is owed, and why it has or has not moved.")
public final class ExplainCommand implements Callable<Integer> {
  private static final int STRIKES_WITH_EVIDENCE = 6;
  private static final int SHOWN = 20;

  /**
   * @param silent whether the diagnosis, if there is one, is an old one
   * @param owedIsComplete false if only the newest batch reports were searched
   */
  record Explanation(
      String merchantId,
      Freshness freshness,
      @Nullable Standing standing,
      List<String> reasons,
      boolean silent,
      @Nullable Diagnosis diagnosis,
      List<BatchReport> owed,
      boolean owedIsComplete,
      List<Story.Entry> timeline) {}

  @Spec private CommandSpec spec;
  @Mixin private RowOptions rows;

  @Parameters(paramLabel = "MERCHANT")
  private String merchantId;

  @Option(names = "--json", description = "One JSON object, with nothing left out.")
  private boolean json;

  @Override
  public Integer call() throws Exception {
    Logging.quiet();
    Explanation found = explain(rows.settings.load());
    if (found.diagnosis == null && found.timeline.isEmpty() && found.owed.isEmpty()) {
      throw new Failure(
          "found no recent diagnosis of "
              + merchantId
              + ", and no standing, decision or open batch; ids are case-sensitive. "
              + found.freshness.message());
    }
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(Json.of(found));
    } else {
      print(found, out);
    }
    return 0;
  }

  private Explanation explain(JobConfig config) throws InterruptedException {
    Settings settings = config.settings();
    RowStore store = rows.store(config);
    Owed owed = new Owed();
    CompletableFuture<Boolean> complete =
        CompletableFuture.supplyAsync(
            () -> store.recentReports(merchantId, owed::add),
            task -> new Thread(task, "reports").start());
    List<Standing> standings = new ArrayList<>();
    List<Decision> decisions = new ArrayList<>();
    store.each(RowKind.STANDINGS, merchantId, row -> standings.add((Standing) row));
    store.each(RowKind.DECISIONS, merchantId, row -> decisions.add((Decision) row));
    Story story = new Story(standings, decisions);
    FleetRow fleet = store.newestFleetRow().orElse(null);
    List<Instant> strikes = story.strikes().stream().map(Standing::updatedAt).toList();
    NavigableMap<Instant, Diagnosis> diagnoses = new TreeMap<>();
    store
        .diagnoses(
            merchantId,
            Set.copyOf(
                strikes.subList(
                    Math.max(0, strikes.size() - STRIKES_WITH_EVIDENCE), strikes.size())))
        .forEach(diagnosis -> diagnoses.put(diagnosis.windowEnd(), diagnosis));

    Diagnosis newest = diagnoses.isEmpty() ? null : diagnoses.lastEntry().getValue();
    long atMs = newest == null ? Slides.NEVER : newest.windowEnd().toEpochMilli();
    boolean silent =
        atMs
            < FleetModel.silentBeforeMs(
                fleet, rows.folder == null ? settings.get(Keys.WINDOW_SLIDE) : Duration.ZERO);
    RuleBook rules =
        rows.folder == null ? RuleHistory.read(settings).book() : new RuleBook(settings);
    boolean owedIsComplete = complete.join();
    return new Explanation(
        merchantId,
        Freshness.of(fleet, Instant.now(), rows.allowance(config)),
        story.standing(),
        story.reasons(silent ? null : newest, fleet, rules.at(merchantId, atMs).migration()),
        silent,
        newest,
        owed.all(),
        owedIsComplete,
        story.timeline(
            at -> Optional.ofNullable(diagnoses.get(at)).map(Story::evidence).orElse(null)));
  }

  private static void print(Explanation found, PrintWriter out) {
    out.println(Colour.of(found.freshness.state(), found.freshness.message()));
    out.println("\n" + Words.printable(found.merchantId) + ": " + Tables.standing(found.standing));
    found.reasons.forEach(reason -> out.println("  " + Words.printable(reason)));
    Diagnosis diagnosis = found.diagnosis;
    if (diagnosis != null) {
      Diagnosis.Counts counts = diagnosis.counts();
      out.println(
          "\n"
              + (found.silent ? "Silent. Its last diagnosis was " : "")
              + Colour.of(diagnosis.status(), diagnosis.status().name())
              + " at "
              + diagnosis.windowEnd()
              + ": received "
              + counts.received()
              + " of "
              + counts.expected()
              + " expected, "
              + Words.count(counts.duplicates(), "duplicate")
              + ", "
              + counts.failed()
              + " failed, lag "
              + counts.lag());
      Table findings = new Table("finding", "severity", "message");
      diagnosis
          .findings()
          .forEach(finding -> findings.add(finding.code(), finding.severity(), finding.message()));
      findings.print(out);
    }
    out.println(
        "\nStill owed by batches that have gone quiet"
            + (found.owedIsComplete ? "" : " recently")
            + ": "
            + Owed.total(found.owed, BatchReport::missing)
            + " missing, and "
            + Owed.total(found.owed, BatchReport::lag)
            + " not yet delivered"
            + (found.owed.size() > SHOWN ? "; --json lists all " + found.owed.size() : ""));
    Tables.ledgers(found.owed.stream().limit(SHOWN).toList()).print(out);
    out.println(
        "\n"
            + (found.timeline.isEmpty()
                ? "No strike, command or decision."
                : "Strikes, commands and decisions"
                    + (found.timeline.size() > SHOWN ? ", the last " + SHOWN : "")));
    Table timeline = new Table("at", "what", "why");
    found.timeline.stream()
        .skip(Math.max(0, found.timeline.size() - SHOWN))
        .forEach(entry -> timeline.add(entry.at(), entry.what(), entry.detail()));
    timeline.print(out);
  }
}
