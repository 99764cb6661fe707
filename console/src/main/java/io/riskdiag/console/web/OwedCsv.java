package io.riskdiag.console.web;

import io.riskdiag.core.Words;
import io.riskdiag.model.row.BatchReport;
import io.riskdiag.model.row.OffsetRange;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/**
 * What is owed, for a spreadsheet: a line for each missing range, whose ends are columns lest "3-5"
 * become a date.
 */
final class OwedCsv {
  private static final Pattern FORMULA = Pattern.compile("^\\s*[=+\\-@＝＋－＠]");

  private OwedCsv() {}

  static void write(List<BatchReport> owed, Writer out) throws IOException {
    // Excel reads UTF-8 only after a byte-order mark.
    out.write('\uFEFF');
    CSVPrinter csv = CSVFormat.RFC4180.print(out);
    csv.printRecord(
        "merchantId", "batchId", "reportedAt", "batchMissing", "batchLag", "from", "to");
    for (BatchReport report : owed) {
      for (int i = 0; i < Math.max(1, report.ranges().size()); i++) {
        OffsetRange range = report.ranges().isEmpty() ? null : report.ranges().get(i);
        csv.printRecord(
            text(report.merchantId()),
            text(Objects.requireNonNullElse(report.batchId(), "")),
            report.reportedAt(),
            report.missing(),
            report.lag(),
            range == null ? "" : range.from(),
            range == null ? "" : range.to());
      }
    }
    csv.flush();
  }

  private static String text(String id) {
    return (FORMULA.matcher(id).find() ? "'" : "") + Words.printable(id);
  }
}
