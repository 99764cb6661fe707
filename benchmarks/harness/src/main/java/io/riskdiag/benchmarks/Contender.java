package io.riskdiag.benchmarks;

import java.util.List;
import java.util.Locale;

enum Contender {
  RISKDIAG,
  SQL,
  TEXTBOOK,
  CEILING;

  List<Output> outputs(Workload workload) {
    return switch (this) {
      // The hot merchant passes offsets.max-ledgers, which brings reports that no peer has.
      case RISKDIAG ->
          workload == Workload.HOT_MERCHANT
              ? List.of(Output.DIAGNOSES)
              : List.of(Output.DIAGNOSES, Output.BATCHES);
      case SQL -> List.of(Output.SQL);
      case TEXTBOOK -> List.of(Output.TEXTBOOK);
      case CEILING -> List.of();
    };
  }

  /** The textbook job gets the load's first million events, or it would take most of the run. */
  Load share(Load load) {
    long millionEventsMs = 1_000_000L * Load.SLIDE_MS / load.eventsPerSlide();
    return this == TEXTBOOK ? load.lasting(Math.min(load.durationMs(), millionEventsMs)) : load;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
