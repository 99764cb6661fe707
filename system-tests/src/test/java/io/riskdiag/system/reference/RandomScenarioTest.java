package io.riskdiag.system.reference;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class RandomScenarioTest {
  private static final String WANTED =
      """
      GAP/WARNING GAP/CRITICAL DUPLICATE/WARNING DUPLICATE/CRITICAL REWIND/WARNING JUMP/WARNING
      OVERRUN/WARNING OVERRUN/CRITICAL LAG/WARNING STALL/WARNING STALL/CRITICAL LATENCY/CRITICAL
      FAILURE_RATE/CRITICAL FAILURE_RUN/WARNING RISK_SCORE/WARNING RISK_SCORE/CRITICAL
      ANOMALY/PENDING ANOMALY/MIGRATED ANOMALY/FAILED ANOMALY/SUPPRESSED
      RECOVERY/PENDING RECOVERY/MIGRATED RECOVERY/FAILED RECOVERY/SUPPRESSED
      COMMAND/PENDING COMMAND/MIGRATED COMMAND/FAILED
      REJECTED TIMEOUT SUPERSEDED HOLD FLAPPING confirmed-after-timeout
      COMPLETE INCOMPLETE UNCLOSED closed/true closed/false LOW MEDIUM HIGH BLOCKED
      incident guard-after-incident explained-gap unexplained-gap
      too-many-channels ledger-forgotten transactions-forgotten per-batch continuous required none
      """;

  @Test
  void twentySeedsReachEveryOutcome() {
    Set<String> seen = new TreeSet<>();
    for (long seed = 0; seed < 20; seed++) {
      RandomScenario scenario = RandomScenario.of(seed);
      assertThat(scenario.events()).hasSizeBetween(2000, 8000);
      seen.add(scenario.settings().get("offsets.numbering"));
      seen.add(scenario.settings().get("migration.confirmation"));
      var output = ReferenceModel.run(scenario.events(), scenario.settings());
      noteDiagnoses(output, seen);
      noteDecisions(output.get("decisions"), seen);
      output.get("batches").forEach(row -> seen.add(text(row, "status")));
      output.get("standings").forEach(row -> seen.add(text(row, "tier")));
      output.get("sessions").forEach(row -> seen.add("closed/" + text(row, "closed")));
    }
    assertThat(seen).contains(WANTED.strip().split("\\s+", -1));
  }

  @Test
  void aSeedRepeatsAndItsOrderOfEventsDoesNotMatter() {
    RandomScenario scenario = RandomScenario.of(1);
    assertThat(RandomScenario.of(1)).isEqualTo(scenario);
    List<JsonNode> reversed = new ArrayList<>(scenario.events());
    Collections.reverse(reversed);
    var actual = ReferenceModel.run(reversed, scenario.settings());
    ReferenceModel.run(scenario.events(), scenario.settings())
        .forEach((name, rows) -> Rows.assertMatch(name, rows, actual.get(name)));
  }

  private static void noteDiagnoses(Map<String, List<JsonNode>> output, Set<String> seen) {
    Map<String, JsonNode> fleets =
        output.get("fleet").stream().collect(toMap(row -> text(row, "windowEnd"), row -> row));
    Set<String> transacted = new HashSet<>();
    for (JsonNode row : output.get("diagnoses")) {
      row.get("findings").forEach(f -> seen.add(text(f, "code") + "/" + text(f, "severity")));
      JsonNode fleet = fleets.get(text(row, "windowEnd"));
      Diagnosis diagnosis = new Diagnosis(row);
      if (fleet.get("guard").asBoolean()) {
        seen.add(fleet.get("incident").asBoolean() ? "incident" : "guard-after-incident");
      } else if (diagnosis.criticalCodes().equals(List.of("GAP")) && diagnosis.get("overdue") > 2) {
        // Up to two overdue gaps are explained even when the fleet loses nothing.
        seen.add(
            diagnosis.gapExplainedBy(fleet.get("lossRate").asDouble())
                ? "explained-gap"
                : "unexplained-gap");
      }
      if (row.at("/features/channels").size() == 33) {
        seen.add("too-many-channels");
      }
      if (row.has("batchId")) {
        transacted.add(text(row, "merchantId"));
        if (!row.has("offsetWatermark")) {
          seen.add("ledger-forgotten");
        }
      } else if (transacted.contains(text(row, "merchantId"))) {
        seen.add("transactions-forgotten");
      }
    }
  }

  private static void noteDecisions(List<JsonNode> records, Set<String> seen) {
    Set<String> timedOut = new HashSet<>();
    for (JsonNode row : records) {
      seen.add(text(row, "trigger") + "/" + text(row, "status"));
      seen.add(text(row, "reason"));
      if (text(row, "reason").equals("TIMEOUT")) {
        timedOut.add(text(row, "decisionId"));
      } else if (timedOut.contains(text(row, "decisionId"))) {
        seen.add("confirmed-after-timeout");
      }
    }
  }

  private static String text(JsonNode row, String field) {
    return row.path(field).asText();
  }
}
