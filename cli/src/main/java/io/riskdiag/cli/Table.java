package io.riskdiag.cli;

import io.riskdiag.core.Words;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;

/** Aligned columns for a terminal. Numbers go to the right, and no cell can steer the terminal. */
public final class Table {
  private final List<Object[]> rows = new ArrayList<>();

  public Table(String... headings) {
    rows.add(headings);
  }

  public void add(Object... cells) {
    rows.add(cells);
  }

  public void print(PrintWriter out) {
    int columns = rows.get(0).length;
    int[] widths = new int[columns];
    for (Object[] row : rows) {
      for (int column = 0; column < columns; column++) {
        widths[column] = Math.max(widths[column], width(text(row[column])));
      }
    }
    Object[] sample = rows.get(rows.size() - 1);
    for (Object[] row : rows) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < columns; column++) {
        String text = text(row[column]);
        String padding = " ".repeat(widths[column] - width(text));
        line.append("  ")
            .append(sample[column] instanceof Number ? padding + text : text + padding);
      }
      out.println(line.toString().stripTrailing());
    }
  }

  private static String text(Object cell) {
    return Words.printable(cell.toString());
  }

  /** Counts East Asian characters as two columns. Picocli would read "@" as markup. */
  private static int width(String text) {
    return CommandLine.Help.Ansi.OFF.new Text(text.replace('@', 'a')).getCJKAdjustedLength();
  }
}
