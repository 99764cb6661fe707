package io.riskdiag.core.slide;

import io.riskdiag.core.Slides;
import io.riskdiag.core.TextOrder;
import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.core.codec.EventCodec;
import io.riskdiag.model.Event;
import io.riskdiag.model.Instruction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * All that a diagnosis needs of one merchant's events in one slide.
 *
 * <p>Invariant: however the events are split between summaries, and in whatever order they are
 * added and merged, the result is the same, down to its encoded bytes.
 */
public final class SlideSummary {
  private final SortedMap<String, LedgerEvents> ledgers = new TreeMap<>(TextOrder::compare);
  private final Latencies latencies;
  private final NewestTransactions newest;
  private final ChannelCounts channels;
  private final List<Instruction> instructions;
  private long records;
  private long failed;
  private long late;

  /** Asked for at every event, when the map itself is seldom in the cache. */
  private int ledgerCount;

  private long firstTransactionMs = Slides.NEVER;
  private @Nullable Score score;

  /** The ledger of the last event, which is nearly always that of the next. */
  private @Nullable LedgerEvents current;

  public SlideSummary() {
    this(new Latencies(), new NewestTransactions(), new ChannelCounts(), new ArrayList<>());
  }

  private SlideSummary(
      Latencies latencies,
      NewestTransactions newest,
      ChannelCounts channels,
      List<Instruction> instructions) {
    this.latencies = latencies;
    this.newest = newest;
    this.channels = channels;
    this.instructions = instructions;
  }

  public void add(Event event, Numbering numbering) {
    if (event instanceof Event.Transaction transaction) {
      ledger(numbering.ledgerId(transaction.batchId())).add(transaction);
      count(transaction);
    } else if (event instanceof Event.BatchProgress progress) {
      ledger(numbering.ledgerId(progress.batchId())).add(progress);
    } else if (event instanceof Event.BatchClose close) {
      ledger(numbering.ledgerId(close.batchId())).add(close);
    } else if (event instanceof Event.RiskScore given) {
      score = Score.newer(score, new Score(given.timestampMs(), given.score()));
    } else {
      instructions.add((Instruction) event);
    }
  }

  private void count(Event.Transaction transaction) {
    includeTime(transaction.timestampMs());
    records++;
    failed += transaction.failed() ? 1 : 0;
    newest.add(
        transaction.timestampMs(),
        transaction.batchId(),
        transaction.offset(),
        transaction.amount());
    if (transaction.latencyMicros() != Event.ABSENT) {
      latencies.add(transaction.latencyMicros());
    }
    if (transaction.channel() != null) {
      channels.add(transaction.channel(), 1);
    }
  }

  public SlideSummary merge(SlideSummary other) {
    for (LedgerEvents events : other.ledgers.values()) {
      ledger(events.ledgerId()).merge(events);
    }
    if (other.records > 0) {
      includeTime(other.firstTransactionMs);
    }
    records += other.records;
    failed += other.failed;
    late += other.late;
    latencies.merge(other.latencies);
    newest.merge(other.newest);
    channels.merge(other.channels);
    score = Score.newer(score, other.score);
    instructions.addAll(other.instructions);
    return this;
  }

  /** Notes that the slide of these events was already evaluated. */
  public void markLate() {
    late = records;
  }

  /** Whether the slide gives the merchant a diagnosis, as commands and results alone do not. */
  public boolean isDiagnosable() {
    return !ledgers.isEmpty() || score != null;
  }

  /** In the order of their ids. */
  public Collection<LedgerEvents> ledgers() {
    return ledgers.values();
  }

  public int ledgerCount() {
    return ledgerCount;
  }

  public long records() {
    return records;
  }

  public long failed() {
    return failed;
  }

  public long late() {
    return late;
  }

  public long firstTransactionMs() {
    return firstTransactionMs;
  }

  public Latencies latencies() {
    return latencies;
  }

  public NewestTransactions newest() {
    return newest;
  }

  public ChannelCounts channels() {
    return channels;
  }

  public @Nullable Score score() {
    return score;
  }

  /** In the order in which they apply. */
  public List<Instruction> instructions() {
    if (instructions.size() > 1) {
      instructions.sort(InstructionOrder.ORDER);
    }
    return instructions;
  }

  private void includeTime(long timestampMs) {
    firstTransactionMs = records == 0 ? timestampMs : Math.min(firstTransactionMs, timestampMs);
  }

  private LedgerEvents ledger(String ledgerId) {
    if (current == null || !current.ledgerId().equals(ledgerId)) {
      current = ledgers.computeIfAbsent(ledgerId, LedgerEvents::new);
      ledgerCount = ledgers.size();
    }
    return current;
  }

  public void write(Encoder out) {
    latencies.write(out);
    newest.write(out);
    channels.write(out);
    out.all(instructions(), EventCodec::write);
    out.whole(records);
    out.whole(failed);
    out.whole(late);
    out.time(firstTransactionMs);
    out.optional(score, Score::write);
    out.all(ledgers.values(), LedgerEvents::write);
  }

  public static SlideSummary read(Decoder in) {
    SlideSummary summary =
        new SlideSummary(
            Latencies.read(in),
            NewestTransactions.read(in),
            ChannelCounts.read(in),
            in.all(EventCodec::readInstruction));
    summary.records = in.whole();
    summary.failed = in.whole();
    summary.late = in.whole();
    summary.firstTransactionMs = in.time();
    summary.score = in.optional(Score::read);
    for (int left = in.count(); left > 0; left--) {
      LedgerEvents events = LedgerEvents.read(in);
      summary.ledgers.put(events.ledgerId(), events);
      summary.ledgerCount++;
    }
    return summary;
  }
}
