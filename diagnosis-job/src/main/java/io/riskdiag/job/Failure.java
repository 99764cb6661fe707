package io.riskdiag.job;

import java.nio.file.FileSystemException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Something outside the program stopped it. The message is one line that says what to do. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Failure(String message) {
    super(message);
  }

  public Failure(String what, Throwable cause) {
    super(what + ": " + rootMessage(cause), cause);
  }

  /** The first line of what the innermost exception says. */
  public static String rootMessage(Throwable thrown) {
    Throwable root = ExceptionUtils.getRootCause(thrown);
    String message = root.getMessage();
    if (root instanceof FileSystemException file && file.getReason() == null) {
      // These name only the file, and leave the reason to their class.
      message += " (" + root.getClass().getSimpleName().replace("Exception", "") + ")";
    }
    return message == null ? root.toString() : message.lines().findFirst().orElse("");
  }
}
