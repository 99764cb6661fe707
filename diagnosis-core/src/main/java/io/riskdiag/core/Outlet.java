package io.riskdiag.core;

import io.riskdiag.model.Instruction;
import io.riskdiag.model.row.Row;

/** Where the core puts what it concludes. */
public interface Outlet {

  /** Things that leave no row of their own, and so are counted. */
  enum Count {
    HOLES_LET_GO,
    LEDGERS_EVICTED,
    COMMANDS_REPEATED,
    COMMANDS_OUTDATED,
    RESULTS_IGNORED
  }

  void row(Row row);

  void count(Count what, long howMany);

  /** A result that changed nothing, with the reason in words. */
  void ignored(Instruction.MigrationResult result, String why);
}
