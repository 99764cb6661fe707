package io.riskdiag.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Colours statuses, on a terminal and unless {@code NO_COLOR} is set. */
public final class Colour {
  private static final boolean ON = CommandLine.Help.Ansi.AUTO.enabled();

  private Colour() {}

  /** Gives the text the colour of a status, if that has one. */
  public static String of(@Nullable Object status, String text) {
    CommandLine.Help.Ansi.Style style =
        !(status instanceof Enum<?> constant)
            ? null
            : switch (constant.name()) {
              case "CRITICAL", "FAILED", "STALE", "INCOMPLETE", "INVALID" ->
                  CommandLine.Help.Ansi.Style.fg_red;
              case "WARNING", "PENDING", "SILENT", "SUPPRESSED", "EMPTY" ->
                  CommandLine.Help.Ansi.Style.fg_yellow;
              case "HEALTHY", "MIGRATED", "LIVE", "COMPLETE", "IN_FORCE" ->
                  CommandLine.Help.Ansi.Style.fg_green;
              default -> null;
            };
    return ON && style != null ? style.on() + text + style.off() : text;
  }
}
