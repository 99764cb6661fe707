package io.riskdiag.model.row;

import io.riskdiag.model.Tier;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A migration decision as it stands after a change of its status. */
public record Decision(
    String decisionId,
    String merchantId,
    Status status,
    Trigger trigger,
    Tier fromTier,
    Tier toTier,
    Instant decidedAt,
    Instant updatedAt,
    @Nullable List<Finding.Code> causes,
    @Nullable Reason reason,
    String message,
    @Nullable String rulesVersion)
    implements Row {

  public enum Status {
    PENDING,
    MIGRATED,
    FAILED,
    SUPPRESSED
  }

  public enum Trigger {
    ANOMALY,
    RECOVERY,
    COMMAND
  }

  /** Why a decision failed (the first three) or was suppressed. */
  public enum Reason {
    REJECTED,
    TIMEOUT,
    SUPERSEDED,
    HOLD,
    FLAPPING
  }

  public Decision became(Status next, @Nullable Reason why, Instant at, String newMessage) {
    return new Decision(
        decisionId,
        merchantId,
        next,
        trigger,
        fromTier,
        toTier,
        decidedAt,
        at,
        causes,
        why,
        newMessage,
        rulesVersion);
  }

  @Override
  public RowKind kind() {
    return RowKind.DECISIONS;
  }

  @Override
  public String key() {
    return merchantId;
  }
}
