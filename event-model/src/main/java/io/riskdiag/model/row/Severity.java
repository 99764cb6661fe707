package io.riskdiag.model.row;

/** A diagnosis's status, mildest first. A finding is never {@code HEALTHY}. */
public enum Severity {
  HEALTHY,
  WARNING,
  CRITICAL
}
