package io.riskdiag.core;

import io.riskdiag.core.codec.Encoder;
import io.riskdiag.core.offsets.RangeSet;
import io.riskdiag.core.slide.Numbering;
import io.riskdiag.core.slide.SlideSummary;
import io.riskdiag.model.Event;
import io.riskdiag.model.Instruction;
import io.riskdiag.model.Tier;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.LongStream;

/** Events of merchant M, plain and random. */
public final class Events {
  public static final long SLIDE = 30_000;

  private Events() {}

  public static Event.Transaction transaction(long timeMs, String batchId, long offset) {
    return new Event.Transaction(
        "M", timeMs, batchId, offset, Event.ABSENT, false, Double.NaN, null, Event.ABSENT);
  }

  /** Drawn from small ranges, so that ties and repeats are common. */
  public static Event random(Random random, long slideStartMs) {
    long timeMs = slideStartMs + 10_000L * random.nextInt(3);
    String batchId = "b" + random.nextInt(3);
    long first = random.nextInt(60);
    String note = random.nextBoolean() ? null : "n" + random.nextInt(2);
    return switch (random.nextInt(24)) {
      case 0 -> new Event.BatchProgress("M", timeMs, batchId, first, first + random.nextInt(30));
      case 1 -> new Event.BatchClose("M", timeMs, batchId, first, first + random.nextInt(30));
      case 2 -> new Event.RiskScore("M", timeMs, random.nextInt(1001) / 10.0);
      case 3 ->
          new Instruction.MigrationResult(
              "M",
              timeMs,
              "d" + random.nextInt(2),
              pick(random, Instruction.Outcome.values()),
              note);
      case 4 ->
          new Instruction.MigrationCommand(
              "M",
              timeMs,
              "c" + random.nextInt(2),
              Instruction.Action.MIGRATE,
              pick(random, Tier.values()),
              null,
              note);
      default ->
          new Event.Transaction(
              "M",
              timeMs,
              batchId,
              first,
              random.nextInt(5) == 0 ? random.nextInt(80) : Event.ABSENT,
              random.nextInt(3) == 0,
              random.nextBoolean() ? Double.NaN : random.nextInt(500) / 10.0 - 5,
              random.nextInt(9) == 0 ? "other" : "ch" + random.nextInt(60),
              random.nextBoolean() ? Event.ABSENT : random.nextInt(1 << random.nextInt(28)));
    };
  }

  public static SlideSummary summary(Numbering numbering, List<? extends Event> events) {
    SlideSummary summary = new SlideSummary();
    events.forEach(event -> summary.add(event, numbering));
    return summary;
  }

  public static <T> T pick(Random random, T[] choices) {
    return choices[random.nextInt(choices.length)];
  }

  public static <T> byte[] bytes(T value, BiConsumer<T, Encoder> writer) {
    Encoder out = new Encoder();
    writer.accept(value, out);
    return out.toBytes();
  }

  public static Set<Long> plain(RangeSet set) {
    Set<Long> offsets = new TreeSet<>();
    for (int run = 0; run < set.runs(); run++) {
      LongStream.rangeClosed(set.from(run), set.to(run)).forEach(offsets::add);
    }
    return offsets;
  }
}
