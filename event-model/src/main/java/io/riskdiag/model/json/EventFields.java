package io.riskdiag.model.json;

import io.riskdiag.model.Event;
import io.riskdiag.model.Instruction;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An event in its clean spelling: the members of its JSON object, in order. */
public final class EventFields {
  private final Map<String, Object> members = new LinkedHashMap<>();

  private EventFields(Event event, String type) {
    put("merchantId", event.merchantId())
        .put("timestamp", Instant.ofEpochMilli(event.timestampMs()))
        .put("type", type);
  }

  public static Map<String, Object> of(Event event) {
    return fields(event).members;
  }

  private static EventFields fields(Event event) {
    if (event instanceof Event.Transaction record) {
      return new EventFields(event, "TRANSACTION")
          .put("batchId", record.batchId())
          .put("offset", record.offset())
          .put(
              "expectedOffset",
              record.expectedOffset() == Event.ABSENT ? null : record.expectedOffset())
          .put("status", record.failed() ? "FAILED" : null)
          .put("amount", Double.isNaN(record.amount()) ? null : record.amount())
          .put("channel", record.channel())
          .put(
              "latencyMs",
              record.latencyMicros() == Event.ABSENT
                  ? null
                  : (double) record.latencyMicros() / 1000);
    } else if (event instanceof Event.BatchProgress progress) {
      return new EventFields(event, "BATCH_PROGRESS")
          .range(progress.batchId(), progress.firstOffset(), progress.lastOffset());
    } else if (event instanceof Event.BatchClose close) {
      return new EventFields(event, "BATCH_CLOSE")
          .range(close.batchId(), close.firstOffset(), close.lastOffset());
    } else if (event instanceof Event.RiskScore score) {
      return new EventFields(event, "RISK_SCORE").put("score", score.score());
    } else if (event instanceof Instruction.MigrationCommand command) {
      return new EventFields(event, "MIGRATION_COMMAND")
          .put("commandId", command.commandId())
          .put("action", command.action())
          .put("toTier", command.toTier())
          .put("operator", command.operator())
          .put("note", command.note());
    }
    Instruction.MigrationResult result = (Instruction.MigrationResult) event;
    return new EventFields(event, "MIGRATION_RESULT")
        .put("decisionId", result.decisionId())
        .put("outcome", result.outcome())
        .put("note", result.note());
  }

  private EventFields range(String batchId, long first, long last) {
    return put("batchId", batchId).put("firstOffset", first).put("lastOffset", last);
  }

  private EventFields put(String name, @Nullable Object value) {
    if (value != null) {
      members.put(name, value);
    }
    return this;
  }
}
