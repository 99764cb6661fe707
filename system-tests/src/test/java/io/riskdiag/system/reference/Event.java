package io.riskdiag.system.reference;

import com.fasterxml.jackson.databind.JsonNode;

/** A cleanly spelled input event, with its timestamp in epoch milliseconds. */
record Event(JsonNode json, String type, long time) {
  static Event of(JsonNode json) {
    return new Event(
        json, json.path("type").asText("TRANSACTION"), json.get("timestamp").longValue());
  }

  boolean is(String wanted) {
    return type.equals(wanted);
  }

  boolean has(String field) {
    return json.hasNonNull(field);
  }

  boolean failed() {
    return text("status").equals("FAILED");
  }

  /** Empty when absent, which sorts first. */
  String text(String field) {
    return json.path(field).asText("");
  }

  long whole(String field) {
    return json.get(field).longValue();
  }

  /** Negative infinity when absent, which sorts first. */
  double decimal(String field) {
    return json.path(field).asDouble(Double.NEGATIVE_INFINITY);
  }
}
