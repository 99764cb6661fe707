package io.riskdiag.system;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** Clean events for tests that tell a story. */
final class Events {
  /** 2026-03-01T08:00:00Z. */
  static final long START = 1772352000000L;

  static final long MINUTE = 60_000;

  private Events() {}

  static ObjectNode event(String type, String merchantId, long timeMs) {
    return Schemas.JSON
        .createObjectNode()
        .put("type", type)
        .put("merchantId", merchantId)
        .put("timestamp", timeMs);
  }

  static ObjectNode transaction(String merchantId, long timeMs, long offset) {
    return event("TRANSACTION", merchantId, timeMs).put("batchId", "b").put("offset", offset);
  }

  /** Leads to a pending decision at the end of its slide. */
  static ObjectNode criticalScore(String merchantId, long timeMs) {
    return event("RISK_SCORE", merchantId, timeMs).put("score", 95);
  }

  static ObjectNode command(String merchantId, long timeMs, String id, String action) {
    return event("MIGRATION_COMMAND", merchantId, timeMs)
        .put("commandId", id)
        .put("action", action);
  }

  static ObjectNode success(String merchantId, long timeMs, String decisionId) {
    return event("MIGRATION_RESULT", merchantId, timeMs)
        .put("decisionId", decisionId)
        .put("outcome", "SUCCEEDED");
  }
}
