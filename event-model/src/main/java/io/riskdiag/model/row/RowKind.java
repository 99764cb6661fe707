package io.riskdiag.model.row;

import io.riskdiag.model.Spelling;

/** The seven outputs. Each is a topic for the running job and a file for {@code diagnose}. */
public enum RowKind {
  DIAGNOSES(Diagnosis.class),
  BATCHES(BatchReport.class),
  FLEET(FleetRow.class),
  DECISIONS(Decision.class),
  STANDINGS(Standing.class),
  SESSIONS(Session.class),
  DEAD_LETTERS(DeadLetter.class);

  private final Class<? extends Row> type;

  RowKind(Class<? extends Row> type) {
    this.type = type;
  }

  public Class<? extends Row> type() {
    return type;
  }

  /** The name used in settings and file names. */
  public String label() {
    return Spelling.kebabCase(this);
  }

  public String fileName() {
    return label() + ".jsonl";
  }
}
