package io.riskdiag.model;

import org.jspecify.annotations.Nullable;

/** An event that steers migration and plays no part in a diagnosis. */
public sealed interface Instruction extends Event {

  enum Action {
    MIGRATE,
    HOLD,
    RELEASE
  }

  enum Outcome {
    SUCCEEDED,
    FAILED
  }

  /** An operator's instruction. {@code toTier} is present exactly with {@code MIGRATE}. */
  record MigrationCommand(
      String merchantId,
      long timestampMs,
      String commandId,
      Action action,
      @Nullable Tier toTier,
      @Nullable String operator,
      @Nullable String note)
      implements Instruction {}

  /** The executing system's answer to a decision. */
  record MigrationResult(
      String merchantId,
      long timestampMs,
      String decisionId,
      Outcome outcome,
      @Nullable String note)
      implements Instruction {}
}
