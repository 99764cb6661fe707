package io.riskdiag.model.row;

import io.riskdiag.model.Instruction;
import io.riskdiag.model.Tier;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line of a merchant's audit trail. */
public record Standing(
    String merchantId,
    Instant updatedAt,
    Tier tier,
    Tier floor,
    boolean hold,
    long strikes,
    @Nullable String pendingDecisionId,
    @Nullable List<AppliedCommand> commands)
    implements Row {

  public record AppliedCommand(
      String commandId,
      Instruction.Action action,
      @Nullable String operator,
      @Nullable String note) {}

  @Override
  public RowKind kind() {
    return RowKind.STANDINGS;
  }

  @Override
  public String key() {
    return merchantId;
  }
}
