package io.riskdiag.job.source.stream;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The place in a partition of the next message to read.
 *
 * @param ledger Pulsar's; -1 on Kafka
 * @param entry Pulsar's, or Kafka's offset
 * @param index within the batch that a Pulsar entry holds
 */
public record Position(long ledger, long entry, int index)
    implements Comparable<Position>, Serializable {
  public static Position offset(long offset) {
    return new Position(-1, offset, 0);
  }

  /**
   * Whether a reader at {@code next}, which is absent before its first message, is at or past this.
   */
  public boolean isReachedBy(@Nullable Position next) {
    return next != null && next.compareTo(this) >= 0;
  }

  @Override
  public int compareTo(Position other) {
    if (ledger != other.ledger) {
      return Long.compare(ledger, other.ledger);
    }
    return entry == other.entry
        ? Integer.compare(index, other.index)
        : Long.compare(entry, other.entry);
  }

  @Override
  public String toString() {
    return ledger < 0 ? Long.toString(entry) : ledger + ":" + entry + ":" + index;
  }
}
