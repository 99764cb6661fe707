package io.riskdiag.core;

import io.riskdiag.model.row.OffsetRange;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Phrases that messages share. */
public final class Words {
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  private Words() {}

  /** "1 record", "2 records". */
  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** "6.7%", "12%". */
  public static String percent(long part, long total) {
    long tenths = Math.round(1000.0 * (double) part / (double) total);
    if (tenths == 0 && part > 0) {
      return "under 0.1%";
    }
    return tenths % 10 == 0 ? tenths / 10 + "%" : tenths / 10 + "." + tenths % 10 + "%";
  }

  /** As a setting would give it: "90s", "2min", "12h". */
  public static String duration(long millis) {
    if (millis == 0 || millis % 60_000 != 0) {
      return millis % 1000 == 0 ? millis / 1000 + "s" : millis + "ms";
    }
    return millis % 3_600_000 == 0 ? millis / 3_600_000 + "h" : millis / 60_000 + "min";
  }

  /** A span in its two largest units: "45s", "3min 20s", "2d 5h". */
  public static String roughly(long millis) {
    Duration span = Duration.ofMillis(Math.max(0, millis));
    if (span.toDays() > 0) {
      return span.toDays() + "d " + span.toHoursPart() + "h";
    }
    if (span.toHours() > 0) {
      return span.toHours() + "h " + span.toMinutesPart() + "min";
    }
    return (span.toMinutes() > 0 ? span.toMinutes() + "min " : "") + span.toSecondsPart() + "s";
  }

  /** "80", "80.5". */
  public static String number(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }

  /** The ranges, with each batch named once: "B7 150-169, 201; B8 3". */
  public static String ranges(List<OffsetRange> ranges) {
    StringBuilder text = new StringBuilder();
    String batchId = null;
    for (OffsetRange range : ranges) {
      boolean newBatch = !Objects.equals(batchId, range.batchId());
      batchId = range.batchId();
      if (!text.isEmpty()) {
        text.append(newBatch ? "; " : ", ");
      }
      if (newBatch) {
        text.append(batchId).append(' ');
      }
      text.append(range.span());
    }
    return text.toString();
  }

  /** Users' text for a terminal or log: what would move the cursor or hide text is spelt out. */
  public static String printable(String text) {
    return UNPRINTABLE
        .matcher(text)
        .replaceAll(found -> String.format("<U+%04X>", found.group().codePointAt(0)));
  }
}
