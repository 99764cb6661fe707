package io.riskdiag.cli;

import java.util.Objects;

/** What the libraries may write to standard error. {@code RISKDIAG_LOG=info} replaces all of it. */
public final class Logging {
  private static final String PREFIX = "org.slf4j.simpleLogger.";

  private Logging() {}

  /** For commands that report their own failures. Must come before any logger is made. */
  public static void quiet() {
    System.setProperty(PREFIX + "showDateTime", "true");
    System.setProperty(PREFIX + "dateTimeFormat", "yyyy-MM-dd'T'HH:mm:ssXXX");
    System.setProperty(PREFIX + "showThreadName", "false");
    System.setProperty(PREFIX + "showShortLogName", "true");
    System.setProperty(
        PREFIX + "defaultLogLevel",
        Objects.requireNonNullElse(System.getenv("RISKDIAG_LOG"), "off"));
    show("warn", "io.riskdiag");
  }

  /** For a command to which the job's own warnings mean nothing. */
  public static void silent() {
    quiet();
    show("off", "io.riskdiag");
  }

  /** For the job, which goes on after a failed checkpoint. An operator must hear of that. */
  public static void forJob() {
    quiet();
    show("warn", "org.apache.flink.runtime.checkpoint.CheckpointFailureManager");
  }

  /** Lets these loggers and those below them through, if they are made after this call. */
  private static void show(String level, String... loggers) {
    if (System.getenv("RISKDIAG_LOG") == null) {
      for (String logger : loggers) {
        System.setProperty(PREFIX + "log." + logger, level);
      }
    }
  }
}
