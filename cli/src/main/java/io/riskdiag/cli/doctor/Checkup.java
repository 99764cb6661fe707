package io.riskdiag.cli.doctor;

import io.riskdiag.core.Words;
import io.riskdiag.core.settings.SettingException;
import io.riskdiag.job.Failure;
import io.riskdiag.job.snapshot.Snapshot;
import java.io.PrintWriter;

/** Prints the outcome of each check as it comes, and remembers whether any failed. */
final class Checkup {
  /** Returns what it found in order, or throws what is wrong, with its fix. */
  interface Check {
    String run() throws Exception;
  }

  private final PrintWriter out;
  private boolean failed;

  Checkup(PrintWriter out) {
    this.out = out;
  }

  static Failure problem(String what, String fix) {
    return new Failure(what + "; " + fix);
  }

  /** Returns whether the check passed. */
  boolean check(String name, Check check) {
    try {
      print("ok", name, check.run());
      return true;
    } catch (Failure | SettingException | Snapshot.Unusable e) {
      print("FAIL", name, String.valueOf(e.getMessage()));
    } catch (Exception e) {
      print(
          "FAIL",
          name,
          Failure.rootMessage(e) + "; check that the server is up, and this user's permissions");
    }
    failed = true;
    return false;
  }

  boolean anyFailed() {
    return failed;
  }

  private void print(String outcome, String name, String detail) {
    out.printf("%-4s  %-19s  %s%n", outcome, name, Words.printable(detail));
  }
}
