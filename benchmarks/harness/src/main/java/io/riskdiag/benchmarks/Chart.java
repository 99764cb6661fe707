package io.riskdiag.benchmarks;

import java.util.List;
import java.util.Locale;

/** Events per second as SVG bars. Each heat has its own scale, as they differ a hundredfold. */
final class Chart {
  private static final int LINE = 20;
  private static final int BARS_X = 90;
  private static final int LONGEST_BAR = 440;

  private Chart() {}

  static String svg(List<Heat> heats) {
    var body = new StringBuilder();
    int y = 0;
    for (Heat heat : heats) {
      y += LINE * 3 / 2;
      body.append(
          text(10, y, "bold", heat.workload() + ", " + heat.transport() + " (events per second)"));
      double fastest =
          heat.results().stream().mapToDouble(Measurement::eventsPerSecond).max().orElse(1);
      for (Measurement run : heat.results()) {
        y += LINE;
        int width = (int) Math.ceil(LONGEST_BAR * run.eventsPerSecond() / fastest);
        String colour = run.contender() == Contender.RISKDIAG ? "#1f6feb" : "#9aa4af";
        body.append(text(10, y, "normal", run.contender().toString()));
        body.append(
            String.format(
                Locale.ROOT,
                "<rect x='%d' y='%d' width='%d' height='14' fill='%s'/>\n",
                BARS_X,
                y - 12,
                width,
                colour));
        String label =
            run.mismatch() == null ? Table.format(run.eventsPerSecond()) : "wrong output";
        body.append(text(BARS_X + width + 6, y, "normal", label));
      }
    }
    return "<svg xmlns='http://www.w3.org/2000/svg' width='620' height='"
        + (y + LINE)
        + "' font-family='sans-serif' font-size='13'>\n<rect width='100%' height='100%' fill='white'/>\n"
        + body
        + "</svg>\n";
  }

  private static String text(int x, int y, String weight, String text) {
    return String.format(
        Locale.ROOT, "<text x='%d' y='%d' font-weight='%s'>%s</text>\n", x, y, weight, text);
  }
}
