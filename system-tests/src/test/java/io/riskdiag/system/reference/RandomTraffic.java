package io.riskdiag.system.reference;

import static io.riskdiag.system.reference.Json.row;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Draws events for one merchant after another, each passing through spells of health and fault. */
final class RandomTraffic {
  private enum Spell {
    CLEAN,
    SILENT,
    LOSSY,
    REPLAYING,
    FAILING,
    SLOW,
    BEHIND,
    STALLED,
    ERRATIC
  }

  final List<JsonNode> events = new ArrayList<>();
  private final Random random;
  private final Config config;
  private final long start;
  private final long end;
  private final long outageAt;
  private final Spell outage;
  private final double backgroundLoss;

  private String merchant;
  private int channels;
  private long now;
  private int batch;

  /** Two closes of one batch id span the offsets between them, so all batches start near this. */
  private long base;

  private long first;
  private long next;
  private long head;

  RandomTraffic(Random random, Config config, long start, long end) {
    this.random = random;
    this.config = config;
    this.start = start;
    this.end = end;
    outageAt = random.nextLong(start, end);
    outage = pick(Spell.LOSSY, Spell.STALLED, Spell.SILENT);
    backgroundLoss = pick(0.0, 0.02, 0.08);
  }

  void merchant(String id) {
    merchant = id;
    channels = pick(3, 3, 60);
    batch = 8;
    base = pick(0L, 0L, 500L, 9_007_000_000_000_000L);
    first = base;
    next = first;
    head = first;
    now = start + random.nextInt(300) * 1000L;
    double commands = pick(0.0, 0.02, 0.1);
    if (chance(0.15)) {
      event("MIGRATION_COMMAND", now).put("commandId", "h").put("action", "HOLD");
    }
    while (now < end) {
      Spell spell = chance(0.45) ? Spell.CLEAN : pick(Spell.values());
      long until = Math.min(end, now + random.nextInt(1, spell == Spell.SILENT ? 20 : 8) * 60_000L);
      while (now < until) {
        Spell current = now >= outageAt && now < outageAt + 360_000 ? outage : spell;
        if (current != Spell.SILENT) {
          burst(current);
        }
        if (chance(0.015)) {
          score();
        }
        if (chance(commands)) {
          command();
        }
        now += current == Spell.BEHIND ? config.slide : random.nextInt(1, 18) * 5000L;
        now = chance(0.5) ? now - now % 5000 : now + random.nextInt(1000);
      }
    }
  }

  /** Answers a decision in time, after its timeout, twice, too early or not at all. */
  void answer(String merchantId, String decisionId, long decidedAt) {
    merchant = merchantId;
    long timeout = config.millis("migration.confirm-timeout");
    for (int i = pick(0, 1, 1, 1, 2); i > 0; i--) {
      long delay = random.nextLong(-1, (chance(0.7) ? timeout : 2 * timeout) / 5000) * 5000;
      event("MIGRATION_RESULT", decidedAt + delay)
          .put("decisionId", decisionId)
          .put("outcome", chance(0.75) ? "SUCCEEDED" : "FAILED");
    }
  }

  private void burst(Spell spell) {
    if (spell == Spell.BEHIND || spell == Spell.STALLED) {
      head = Math.max(head, next) + random.nextInt(2, 6);
      range("BATCH_PROGRESS", batch, first, head);
    }
    if (spell == Spell.ERRATIC) {
      erratic();
    }
    if (spell == Spell.REPLAYING) {
      for (long offset = Math.max(first, next - random.nextInt(6)); offset < next; offset++) {
        transaction(spell, now, batch, offset);
      }
    }
    int count = spell == Spell.STALLED ? 0 : spell == Spell.BEHIND ? 1 : random.nextInt(1, 5);
    for (int i = 0; i < count; i++) {
      long offset = next++;
      head = Math.max(head, offset);
      if (!chance(spell == Spell.LOSSY ? 0.5 : backgroundLoss)) {
        ObjectNode record = transaction(spell, now + pick(0, 0, 1, 700, 5000), batch, offset);
        if (chance(0.3)) {
          record.put("expectedOffset", head);
        }
      } else if (chance(0.3)) {
        transaction(spell, now + random.nextInt(60) * 5000L, batch, offset);
      }
    }
    if (count > 1 && chance(0.12)) {
      if (chance(0.8)) {
        range("BATCH_CLOSE", batch, first, next - 1);
      }
      // Ids cross from B9 to B10, where text and number order differ, and come round again.
      batch = batch % 12 + 1;
      first = config.continuous ? next : base + pick(0, 1, 20);
      next = first;
      head = first;
    }
  }

  /** Stray offsets, closes and progress near the present position, often for an earlier batch. */
  private void erratic() {
    int target = chance(0.6) ? batch : Math.max(1, batch - random.nextInt(1, 4));
    long near = Math.max(0, next + random.nextInt(-12, 12));
    switch (random.nextInt(6)) {
      case 0 -> range("BATCH_CLOSE", target, near, near + random.nextInt(8));
      case 1 -> range("BATCH_PROGRESS", target, near, near + random.nextInt(8));
      case 2 -> transaction(Spell.CLEAN, now, target, near + pick(25L, 3_000_000_000L));
      default -> transaction(Spell.FAILING, now, target, near);
    }
  }

  private ObjectNode transaction(Spell spell, long time, int batchNumber, long offset) {
    ObjectNode record =
        event("TRANSACTION", time).put("batchId", "B" + batchNumber).put("offset", offset);
    if (chance(0.7)) {
      record.remove("type");
    }
    if (chance(spell == Spell.FAILING ? 0.8 : 0.03)) {
      record.put("status", "FAILED");
    } else if (chance(0.5)) {
      record.put("status", "SUCCESS");
    }
    if (chance(0.6)) {
      // Quarters add up exactly, so a mean or variance of 0 is not blurred by rounding.
      record.put("amount", random.nextInt(-40, 800) / 4.0);
    }
    if (chance(0.7)) {
      record.put(
          "channel", chance(0.05) ? pick("other", "web", "POS") : "c" + random.nextInt(channels));
    }
    if (chance(0.6)) {
      record.put(
          "latencyMs",
          spell == Spell.SLOW
              ? pick(101, 1000, 5000, 5001, 60_000, 70_000)
              : pick(0, 5, 6, 37, 100));
    }
    return record;
  }

  private void range(String type, int batchNumber, long from, long to) {
    event(type, now)
        .put("batchId", "B" + batchNumber)
        .put("firstOffset", from)
        .put("lastOffset", to);
  }

  private void score() {
    event("RISK_SCORE", now).put("score", pick(0.0, 50.0, 60.0, 79.5, 80.0, 90.0, 100.0));
    if (chance(0.9)) {
      event("RISK_SCORE", now + pick(0, 5000, 60_000, 60_000, 240_000))
          .put("score", random.nextInt(55));
    }
  }

  /** One command or several at one timestamp, from few ids so that some repeat. */
  private void command() {
    String id = "c" + random.nextInt(15);
    do {
      id = chance(0.5) ? id : "c" + random.nextInt(15);
      String action = pick("MIGRATE", "MIGRATE", "HOLD", "RELEASE", "RELEASE");
      ObjectNode command =
          event("MIGRATION_COMMAND", now).put("commandId", id).put("action", action);
      if (action.equals("MIGRATE")) {
        command.put("toTier", pick("LOW", "LOW", "MEDIUM", "HIGH", "BLOCKED"));
        if (chance(0.3)) {
          answer(merchant, merchant + ":cmd:" + id, now);
        }
      }
      command.setAll(
          row("operator", pick(null, "ops-1", "ops-2"), "note", pick(null, "audit", "retry")));
    } while (chance(0.3));
  }

  private ObjectNode event(String type, long time) {
    ObjectNode event = row("merchantId", merchant, "timestamp", time, "type", type);
    events.add(event);
    return event;
  }

  private boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
