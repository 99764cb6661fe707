package io.riskdiag.system.reference;

import static io.riskdiag.system.reference.Json.iso;
import static io.riskdiag.system.reference.Json.row;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** One merchant's tier, strikes and decisions. A decision is kept as its newest row. */
final class Migration {
  private static final List<String> TIERS = List.of("LOW", "MEDIUM", "HIGH", "BLOCKED");
  private static final long NEVER = Long.MIN_VALUE / 2;
  private static final long HOUR = 3_600_000;
  private static final Comparator<Event> ORDER =
      Comparator.comparingLong(Event::time)
          .thenComparing(e -> !e.is("MIGRATION_RESULT"))
          .thenComparing(e -> e.text(e.is("MIGRATION_RESULT") ? "decisionId" : "commandId"))
          .thenComparing(e -> e.text("outcome"))
          .thenComparing(e -> e.text("action"))
          .thenComparing(e -> e.text("toTier"))
          .thenComparing(e -> e.text("operator"))
          .thenComparing(e -> e.text("note"));

  final List<JsonNode> records = new ArrayList<>();
  final List<JsonNode> standings = new ArrayList<>();
  private final String id;
  private final Config config;
  private final List<ObjectNode> decisions = new ArrayList<>();
  private final List<String> commandIds = new ArrayList<>();
  private ObjectNode latest = row();
  private String tier = "LOW";
  private String floor = "LOW";
  private boolean hold;
  private long strikes;
  private long lastStrike = NEVER;
  private long lastCritical = NEVER;

  Migration(String id, Config config) {
    this.id = id;
    this.config = config;
  }

  /** The diagnosis and the fleet row are null where {@code t} has none. */
  void step(long t, List<Event> slide, Diagnosis diagnosis, JsonNode fleet) {
    ObjectNode before = standing();
    List<JsonNode> applied = new ArrayList<>();
    for (Event event :
        slide.stream().filter(e -> e.type().startsWith("MIGRATION_")).sorted(ORDER).toList()) {
      if (event.is("MIGRATION_RESULT")) {
        result(t, event);
      } else if (!last(commandIds, 100).contains(event.text("commandId"))) {
        command(t, event);
        applied.add(
            event.json().<ObjectNode>deepCopy().retain("commandId", "action", "operator", "note"));
      }
    }
    if (pending() && elapsed(t, time(latest, "decidedAt"), "confirm-timeout")) {
      settle(t, "FAILED", "TIMEOUT");
    }
    if (elapsed(t, lastStrike, "recovery")) {
      strikes = 0;
    }
    if (diagnosis != null && diagnosis.is("CRITICAL")) {
      lastCritical = t;
    }
    if (diagnosis != null && !pending()) {
      judge(t, diagnosis, fleet);
    }
    if (!standing().equals(before) || !applied.isEmpty()) {
      ObjectNode row = row("merchantId", id, "updatedAt", iso(t));
      row.setAll(standing());
      row.setAll(row("commands", applied.isEmpty() ? null : applied));
      standings.add(row);
    }
  }

  private void result(long t, Event result) {
    if (!has(latest, "decisionId", result.text("decisionId"))) {
      return;
    }
    if (result.text("outcome").equals("SUCCEEDED")) {
      if (pending() || has(latest, "reason", "TIMEOUT")) {
        settle(t, "MIGRATED", null);
      }
    } else if (pending()) {
      settle(t, "FAILED", "REJECTED");
    }
  }

  private void command(long t, Event command) {
    commandIds.add(command.text("commandId"));
    if (command.text("action").equals("MIGRATE")) {
      if (pending()) {
        settle(t, "FAILED", "SUPERSEDED");
      }
      decide(t, draft(t, "cmd:" + command.text("commandId"), "COMMAND", command.text("toTier")));
    } else {
      hold = command.text("action").equals("HOLD");
    }
  }

  private void judge(long t, Diagnosis diagnosis, JsonNode fleet) {
    List<String> causes = diagnosis.criticalCodes();
    boolean explained = diagnosis.gapExplainedBy(fleet.get("lossRate").asDouble());
    boolean risky = causes.contains("RISK_SCORE");
    long updatedAt = time(latest, "updatedAt");
    int rank = TIERS.indexOf(tier);
    String name = Long.toString(t / 1000);
    if (causes.stream().anyMatch(code -> !(code.equals("GAP") && explained))
        && (!fleet.get("guard").asBoolean() || risky)
        && elapsed(t, lastStrike, "strike-interval")
        && elapsed(t, updatedAt, "strike-interval")) {
      strikes++;
      lastStrike = t;
      if ((strikes >= config.number("migration.strikes") || risky)
          && rank < TIERS.indexOf("HIGH")) {
        ObjectNode draft = draft(t, name, "ANOMALY", TIERS.get(rank + 1));
        causes.forEach(draft.putArray("causes")::add);
        propose(t, draft, hold ? "HOLD" : null);
      }
    } else if (rank > TIERS.indexOf(floor)
        && !tier.equals("BLOCKED")
        && diagnosis.get("records") > 0
        && elapsed(t, lastCritical, "recovery")
        && elapsed(t, updatedAt, "recovery")) {
      ObjectNode draft = draft(t, name, "RECOVERY", TIERS.get(rank - 1));
      propose(t, draft, hold ? "HOLD" : flapping(t) ? "FLAPPING" : null);
    }
  }

  private boolean flapping(long t) {
    return last(decisions, (int) config.number("migration.history")).stream()
            .filter(d -> has(d, "status", "MIGRATED") && has(d, "trigger", "ANOMALY"))
            .filter(d -> !elapsed(t, time(d, "decidedAt"), "flapping.period"))
            .count()
        >= config.number("migration.flapping.count");
  }

  private ObjectNode draft(long t, String name, String trigger, String toTier) {
    return row("decisionId", id + ":" + name, "merchantId", id, "status", "PENDING")
        .put("trigger", trigger)
        .put("fromTier", tier)
        .put("toTier", toTier)
        .put("decidedAt", iso(t))
        .put("updatedAt", iso(t));
  }

  private void propose(long t, ObjectNode draft, String suppressedBy) {
    if (suppressedBy == null) {
      decide(t, draft);
      return;
    }
    JsonNode previous = records.isEmpty() ? row() : records.get(records.size() - 1);
    boolean repeats =
        has(previous, "status", "SUPPRESSED")
            && has(previous, "trigger", draft.get("trigger").asText())
            && has(previous, "reason", suppressedBy)
            && t - time(previous, "updatedAt") < HOUR;
    if (!repeats) {
      records.add(draft.put("status", "SUPPRESSED").put("reason", suppressedBy));
    }
  }

  private void decide(long t, ObjectNode decision) {
    latest = decision;
    decisions.add(decision);
    strikes = 0;
    settle(t, config.text("migration.confirmation").equals("none") ? "MIGRATED" : "PENDING", null);
  }

  /** Gives the latest decision a status, and writes it. */
  private void settle(long t, String status, String reason) {
    latest.put("status", status).put("updatedAt", iso(t)).remove("reason");
    latest.setAll(row("reason", reason));
    records.add(latest.deepCopy());
    if (status.equals("MIGRATED")) {
      tier = latest.get("toTier").asText();
      if (has(latest, "trigger", "COMMAND")) {
        floor = tier;
      }
    }
  }

  private ObjectNode standing() {
    ObjectNode standing =
        row("tier", tier, "floor", floor).put("hold", hold).put("strikes", strikes);
    return pending() ? standing.set("pendingDecisionId", latest.get("decisionId")) : standing;
  }

  private boolean pending() {
    return has(latest, "status", "PENDING");
  }

  private boolean elapsed(long t, long since, String setting) {
    return t - since >= config.millis("migration." + setting);
  }

  private static boolean has(JsonNode row, String field, String value) {
    return row.path(field).asText().equals(value);
  }

  private static long time(JsonNode row, String field) {
    return row.has(field) ? Instant.parse(row.get(field).asText()).toEpochMilli() : NEVER;
  }

  private static <T> List<T> last(List<T> list, int count) {
    return list.subList(Math.max(0, list.size() - count), list.size());
  }
}
