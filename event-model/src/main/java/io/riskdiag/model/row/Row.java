package io.riskdiag.model.row;

import org.jspecify.annotations.Nullable;

/** One output record. */
public sealed interface Row
    permits Diagnosis, BatchReport, FleetRow, Decision, Standing, Session, DeadLetter {

  RowKind kind();

  /** The key under which rows must keep their order, if there is one. */
  @Nullable String key();
}
