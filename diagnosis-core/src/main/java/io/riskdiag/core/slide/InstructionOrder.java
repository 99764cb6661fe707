package io.riskdiag.core.slide;

import io.riskdiag.core.TextOrder;
import io.riskdiag.model.Instruction;
import io.riskdiag.model.Instruction.MigrationCommand;
import io.riskdiag.model.Instruction.MigrationResult;
import java.util.Comparator;
import java.util.Objects;

/** A total order of a slide's commands and results, so that their arrival order never matters. */
final class InstructionOrder {
  private static final Comparator<String> TEXT = Comparator.nullsFirst(TextOrder::compare);

  private static final Comparator<MigrationResult> RESULTS =
      Comparator.comparing(MigrationResult::decisionId, TEXT)
          .thenComparing(result -> result.outcome().name())
          .thenComparing(result -> result.note(), TEXT);

  private static final Comparator<MigrationCommand> COMMANDS =
      Comparator.comparing(MigrationCommand::commandId, TEXT)
          .thenComparing(command -> command.action().name())
          .thenComparing(command -> Objects.toString(command.toTier(), ""))
          .thenComparing(command -> command.operator(), TEXT)
          .thenComparing(command -> command.note(), TEXT);

  static final Comparator<Instruction> ORDER =
      Comparator.comparingLong(Instruction::timestampMs)
          .thenComparing(instruction -> instruction instanceof MigrationCommand)
          .thenComparing(
              (left, right) ->
                  left instanceof MigrationResult result
                      ? RESULTS.compare(result, (MigrationResult) right)
                      : COMMANDS.compare((MigrationCommand) left, (MigrationCommand) right));

  private InstructionOrder() {}
}
