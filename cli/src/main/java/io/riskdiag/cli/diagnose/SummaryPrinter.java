package io.riskdiag.cli.diagnose;

import io.riskdiag.cli.Table;
import io.riskdiag.console.model.Causes;
import io.riskdiag.console.model.Owed;
import io.riskdiag.core.Outlet;
import io.riskdiag.core.Sums;
import io.riskdiag.core.Words;
import io.riskdiag.job.operators.Meter;
import io.riskdiag.model.Spelling;
import io.riskdiag.model.row.BatchReport;
import io.riskdiag.model.row.Decision;
import io.riskdiag.model.row.RowKind;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobExecutionResult;

/** Puts a run's summary in words and tables. */
record SummaryPrinter(Summary summary, JobExecutionResult result, Path folder) {

  void print(PrintWriter out) {
    long skipped = Meter.total(result, Meter.SKIPPED);
    out.println(
        Words.count(Meter.total(result, Meter.EVENTS), "event")
            + " accepted, "
            + deadLetters(false)
            + " rejected"
            + (skipped == 0 ? "" : ", " + Words.count(skipped, "empty line") + " skipped")
            + ".");
    if (summary.firstWindowEnd != null) {
      out.println(
          "Diagnoses from "
              + summary.firstWindowEnd
              + " to "
              + summary.lastWindowEnd
              + ": "
              + summary.healthy
              + " healthy, "
              + summary.warning
              + " warning, "
              + summary.critical
              + " critical.");
    }
    if (summary.incidents > 0) {
      out.println(
          "The fleet had an incident at "
              + Words.count(summary.incidents, "slide end")
              + ", when only risk scores were strikes.");
    }
    printBound(out, Outlet.Count.HOLES_LET_GO, "hole", "let go past offsets.max-holes");
    printBound(out, Outlet.Count.LEDGERS_EVICTED, "ledger", "forgotten past offsets.max-ledgers");
    printTroubles(out);
    printDebts(out);
    printDecisions(out);
    out.println();
    out.println("Results are in " + Words.printable(folder.toString()));
  }

  /** For standard error. */
  void printRejections(PrintWriter err) {
    for (boolean accepted : new boolean[] {false, true}) {
      if (deadLetters(accepted) == 0) {
        continue;
      }
      err.println(
          (accepted ? "Counted " : "Rejected ")
              + Words.count(deadLetters(accepted), "record")
              + (accepted ? " without a faulty field" : "")
              + "; see "
              + Words.printable(folder.resolve(RowKind.DEAD_LETTERS.fileName()).toString()));
      Table table = new Table("records", "reason", "first at", "cause");
      causes(accepted)
          .forEach(
              alike ->
                  table.add(
                      alike.count(),
                      alike.example().reason(),
                      alike.example().source().describe(),
                      alike.example().message()));
      table.print(err);
    }
  }

  private long deadLetters(boolean accepted) {
    return causes(accepted).mapToLong(Causes.Cause::count).sum();
  }

  private Stream<Causes.Cause> causes(boolean accepted) {
    return summary.rejections.commonestFirst().stream()
        .filter(cause -> cause.accepted() == accepted);
  }

  private void printBound(PrintWriter out, Outlet.Count count, String noun, String fate) {
    long total = Meter.total(result, Spelling.camelCase(count));
    if (total > 0) {
      out.println(Words.count(total, noun) + " " + fate + ".");
    }
  }

  private void printTroubles(PrintWriter out) {
    Comparator<Summary.Trouble> worstFirst =
        Comparator.comparingLong((Summary.Trouble trouble) -> -trouble.critical)
            .thenComparingLong(trouble -> -trouble.warning);
    if (heading(
        out,
        summary.troubles.size(),
        "No merchant had a finding.",
        "Worst merchants (" + summary.troubles.size() + " had findings)")) {
      Table table = new Table("merchant", "critical windows", "warning windows", "findings");
      summary.troubles.entrySet().stream()
          .sorted(
              Map.Entry.<String, Summary.Trouble>comparingByValue(worstFirst)
                  .thenComparing(Map.Entry.comparingByKey()))
          .limit(Summary.LISTED)
          .forEach(
              entry ->
                  table.add(
                      entry.getKey(),
                      entry.getValue().critical,
                      entry.getValue().warning,
                      entry.getValue().codes.stream()
                          .map(Enum::name)
                          .collect(Collectors.joining(" "))));
      table.print(out);
    }
  }

  private void printDebts(PrintWriter out) {
    List<BatchReport> debts = summary.owed.all();
    long missing = Owed.total(debts, BatchReport::missing);
    long lag = Owed.total(debts, BatchReport::lag);
    if (heading(
        out,
        debts.size(),
        "Nothing is owed.",
        "Still owed: "
            + missing
            + " missing and "
            + lag
            + " not yet delivered, in "
            + Words.count(debts.size(), "ledger"))) {
      Table table = new Table("merchant", "batch", "missing", "lag", "first gaps");
      debts.stream()
          .sorted(Comparator.comparingLong(debt -> -Sums.add(debt.missing(), debt.lag())))
          .limit(Summary.LISTED)
          .forEach(
              debt ->
                  table.add(
                      debt.merchantId(),
                      Objects.requireNonNullElse(debt.batchId(), "(all)"),
                      debt.missing(),
                      debt.lag(),
                      Words.ranges(debt.ranges())));
      table.print(out);
    }
  }

  private void printDecisions(PrintWriter out) {
    String counts =
        summary.decisionRecords.entrySet().stream()
            .map(entry -> entry.getValue() + " " + entry.getKey())
            .collect(Collectors.joining(", "));
    if (heading(
        out,
        summary.lastDecisions.size(),
        "No migration was decided.",
        "Latest decision records (of " + counts + ")")) {
      Table table = new Table("at", "merchant", "status", "move", "why");
      for (Decision decision : summary.lastDecisions) {
        table.add(
            decision.updatedAt(),
            decision.merchantId(),
            decision.status(),
            decision.fromTier() + " -> " + decision.toTier(),
            decision.trigger()
                + (decision.causes() == null ? "" : " " + decision.causes())
                + (decision.reason() == null ? "" : ", " + decision.reason()));
      }
      table.print(out);
    }
  }

  private static boolean heading(PrintWriter out, int rows, String ifNone, String ifAny) {
    out.println();
    out.println(rows == 0 ? ifNone : ifAny);
    return rows > 0;
  }
}
