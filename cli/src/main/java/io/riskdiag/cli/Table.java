package io.riskdiag.cli;

import io.riskdiag.core.Words;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Aligned columns for a terminal. Numbers go to the right, and no cell can steer the terminal. */
public final class Table {
  private final List<@Nullable Object[]> rows = new ArrayList<>();

  public Table(String... headings) {
    rows.add(headings);
  }

  /** A null cell stays empty. */
  public void add(@Nullable Object... cells) {
    rows.add(cells);
  }

  /** Prints nothing if there are no rows. */
  public void print(PrintWriter out) {
    if (rows.size() == 1) {
      return;
    }
    int columns = rows.get(0).length;
    int[] widths = new int[columns];
    for (@Nullable Object[] row : rows) {
      for (int column = 0; column < columns; column++) {
        widths[column] = Math.max(widths[column], width(text(row[column])));
      }
    }
    @Nullable Object[] sample = rows.get(rows.size() - 1);
    for (@Nullable Object[] row : rows) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < columns; column++) {
        String text = text(row[column]);
        String padding = " ".repeat(widths[column] - width(text));
        line.append("  ")
            .append(
                sample[column] instanceof Number
                    ? padding + text
                    : Colour.of(row[column], text) + padding);
      }
      out.println(line.toString().stripTrailing());
    }
  }

  private static String text(@Nullable Object cell) {
    return cell == null ? "" : Words.printable(cell.toString());
  }

  /** Counts East Asian characters as two columns. Picocli would read "@" as markup. */
  private static int width(String text) {
    return CommandLine.Help.Ansi.OFF.new Text(text.replace('@', 'a')).getCJKAdjustedLength();
  }
}
