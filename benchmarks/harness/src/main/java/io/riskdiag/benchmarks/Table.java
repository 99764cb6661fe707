package io.riskdiag.benchmarks;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** A Markdown table. Numbers get separators, and fractions two decimals below 100. */
final class Table {
  private final StringBuilder markdown = new StringBuilder();

  Table(String... headings) {
    row((Object[]) headings);
    markdown.append("|---".repeat(headings.length)).append("|\n");
  }

  void row(Object... cells) {
    markdown.append(
        Arrays.stream(cells).map(Table::format).collect(Collectors.joining(" | ", "| ", " |\n")));
  }

  static String format(Object cell) {
    if (cell instanceof Double number) {
      return String.format(Locale.ROOT, number < 100 ? "%.2f" : "%,.0f", number);
    }
    return cell instanceof Number whole
        ? String.format(Locale.ROOT, "%,d", whole.longValue())
        : cell.toString();
  }

  @Override
  public String toString() {
    return markdown.toString();
  }
}
