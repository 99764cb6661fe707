package io.riskdiag.model.parse;

import io.riskdiag.model.row.DeadLetter;

/** Ends the reading of a message or field. Bad input is routine, so no stack trace is taken. */
final class BadMessage extends Exception {
  private static final long serialVersionUID = 1L;

  private final transient DeadLetter.Fault fault;

  BadMessage(DeadLetter.Reason reason, String message) {
    super(message, null, false, false);
    fault = new DeadLetter.Fault(reason, message);
  }

  DeadLetter.Fault fault() {
    return fault;
  }
}
