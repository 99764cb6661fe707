package io.riskdiag.system.reference;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** A diagnosis row, as the fleet and migration rules read it. */
record Diagnosis(JsonNode row) {
  long get(String field) {
    return row.get(field).longValue();
  }

  boolean is(String status) {
    return row.get("status").asText().equals(status);
  }

  List<String> criticalCodes() {
    return row.get("findings")
        .valueStream()
        .filter(f -> f.get("severity").asText().equals("CRITICAL"))
        .map(f -> f.get("code").asText())
        .toList();
  }

  /** The total that overdue gaps are a rate of. */
  long owed() {
    return get("received") + get("overdue");
  }

  boolean gapExplainedBy(double lossRate) {
    double lambda = lossRate * owed();
    return get("overdue") <= lambda + 4 * Math.sqrt(lambda) + 2;
  }
}
