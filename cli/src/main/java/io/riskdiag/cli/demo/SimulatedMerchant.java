package io.riskdiag.cli.demo;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** A merchant with one transaction a second, in batches of 200, and at most one fault. */
final class SimulatedMerchant {
  private static final int BATCH_SIZE = 200;
  private static final List<String> CHANNELS = List.of("pos", "pos", "web", "app");

  private final String id;
  private final Fault fault;
  private final long faultFromMs;
  private final Random random;
  private final Consumer<ObjectNode> out;
  private long batch = 1;
  private long offset;
  private long faultySeconds;

  SimulatedMerchant(String id, Fault fault, long presentMs, Consumer<ObjectNode> out) {
    this.id = id;
    this.fault = fault;
    this.faultFromMs = presentMs - Duration.ofMinutes(fault.minutesAgo).toMillis();
    this.random = new Random(id.hashCode());
    this.out = out;
  }

  static ObjectNode event(String type, String merchantId, long timeMs) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("type", type)
        .put("merchantId", merchantId)
        .put("timestamp", timeMs);
  }

  /** Sends what happens in the second that starts at this time. */
  void tick(long timeMs) {
    Fault now = timeMs < faultFromMs ? Fault.NONE : fault;
    long second = now == Fault.NONE ? 0 : faultySeconds++;
    ObjectNode transaction = transaction(timeMs, offset);
    switch (now) {
      case NONE, OVERRUN, LOSS -> {}
      case RETRIES -> {
        if (second % 2 == 0) {
          out.accept(transaction);
        }
      }
      case REPLAY ->
          LongStream.range(second % 240 == 60 ? Math.max(0, offset - 15) : offset, offset)
              .forEach(again -> out.accept(transaction(timeMs, again)));
      case JUMP -> {
        if (second % 600 == 0) {
          out.accept(transaction(timeMs, offset + 5_000_000_000L));
        }
      }
      case BACKLOG -> transaction.put("expectedOffset", offset + 2 * second);
      case STALL -> {
        out.accept(range("BATCH_PROGRESS", timeMs, offset + second));
        return;
      }
      case DECLINES -> transaction.put("status", second % 4 == 0 ? "SUCCESS" : "FAILED");
      case DECLINE_RUNS -> transaction.put("status", second % 120 < 8 ? "FAILED" : "SUCCESS");
      case SLOWNESS -> transaction.put("latencyMs", 6000 + random.nextInt(4000));
      case SCORE -> {
        if (second == 0) {
          out.accept(event("RISK_SCORE", id, timeMs).put("score", 91));
        }
      }
    }
    if (now != Fault.LOSS || second % 10 != 0) {
      out.accept(transaction);
    }
    // These faults are about one ledger over time, so their batch stays open.
    if (++offset >= BATCH_SIZE
        && now != Fault.BACKLOG
        && now != Fault.JUMP
        && now != Fault.REPLAY) {
      out.accept(range("BATCH_CLOSE", timeMs, now == Fault.OVERRUN ? offset - 21 : offset - 1));
      batch++;
      offset = 0;
    }
  }

  private ObjectNode transaction(long timeMs, long at) {
    // One in six is declined, which is normal, and never two in a row.
    boolean declined = at % 2 == 0 && random.nextInt(3) == 0;
    return event("TRANSACTION", id, timeMs)
        .put("batchId", "B" + batch)
        .put("offset", at)
        .put("status", declined ? "FAILED" : "SUCCESS")
        .put("amount", (100 + random.nextInt(9900)) / 100.0)
        .put("channel", CHANNELS.get(random.nextInt(CHANNELS.size())))
        .put("latencyMs", 20 + random.nextInt(200));
  }

  private ObjectNode range(String type, long timeMs, long lastOffset) {
    return event(type, id, timeMs)
        .put("batchId", "B" + batch)
        .put("firstOffset", 0)
        .put("lastOffset", lastOffset);
  }
}
