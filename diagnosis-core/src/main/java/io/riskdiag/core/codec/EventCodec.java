package io.riskdiag.core.codec;

import io.riskdiag.model.Event;
import io.riskdiag.model.Event.BatchClose;
import io.riskdiag.model.Event.BatchProgress;
import io.riskdiag.model.Event.RiskScore;
import io.riskdiag.model.Event.Transaction;
import io.riskdiag.model.Instruction;
import io.riskdiag.model.Instruction.MigrationCommand;
import io.riskdiag.model.Instruction.MigrationResult;
import io.riskdiag.model.Tier;

/** The stored form of events. */
public final class EventCodec {
  private enum Tag {
    TRANSACTION,
    PROGRESS,
    CLOSE,
    SCORE,
    COMMAND,
    RESULT
  }

  private EventCodec() {}

  public static void write(Event event, Encoder out) {
    out.name(event.merchantId());
    out.time(event.timestampMs());
    if (event instanceof Transaction transaction) {
      writeRange(
          Tag.TRANSACTION,
          transaction.batchId(),
          transaction.offset(),
          transaction.expectedOffset(),
          out);
      out.flag(transaction.failed());
      out.real(transaction.amount());
      out.optionalText(transaction.channel());
      out.signed(transaction.latencyMicros());
    } else if (event instanceof BatchProgress progress) {
      writeRange(
          Tag.PROGRESS, progress.batchId(), progress.firstOffset(), progress.lastOffset(), out);
    } else if (event instanceof BatchClose close) {
      writeRange(Tag.CLOSE, close.batchId(), close.firstOffset(), close.lastOffset(), out);
    } else if (event instanceof RiskScore score) {
      out.constant(Tag.SCORE);
      out.real(score.score());
    } else if (event instanceof MigrationCommand command) {
      out.constant(Tag.COMMAND);
      out.text(command.commandId());
      out.constant(command.action());
      out.optionalConstant(command.toTier());
      out.optionalText(command.operator());
      out.optionalText(command.note());
    } else {
      MigrationResult result = (MigrationResult) event;
      out.constant(Tag.RESULT);
      out.text(result.decisionId());
      out.constant(result.outcome());
      out.optionalText(result.note());
    }
  }

  public static Event read(Decoder in) {
    String merchantId = in.name();
    long timestampMs = in.time();
    return switch (in.constant(Tag.values())) {
      case TRANSACTION ->
          new Transaction(
              merchantId,
              timestampMs,
              in.text(),
              in.signed(),
              in.signed(),
              in.flag(),
              in.real(),
              in.optionalText(),
              in.signed());
      case PROGRESS ->
          new BatchProgress(merchantId, timestampMs, in.text(), in.signed(), in.signed());
      case CLOSE -> new BatchClose(merchantId, timestampMs, in.text(), in.signed(), in.signed());
      case SCORE -> new RiskScore(merchantId, timestampMs, in.real());
      case COMMAND ->
          new MigrationCommand(
              merchantId,
              timestampMs,
              in.text(),
              in.constant(Instruction.Action.values()),
              in.optionalConstant(Tier.values()),
              in.optionalText(),
              in.optionalText());
      case RESULT ->
          new MigrationResult(
              merchantId,
              timestampMs,
              in.text(),
              in.constant(Instruction.Outcome.values()),
              in.optionalText());
    };
  }

  public static Instruction readInstruction(Decoder in) {
    return (Instruction) read(in);
  }

  private static void writeRange(Tag tag, String batchId, long first, long last, Encoder out) {
    out.constant(tag);
    out.text(batchId);
    out.signed(first);
    out.signed(last);
  }
}
