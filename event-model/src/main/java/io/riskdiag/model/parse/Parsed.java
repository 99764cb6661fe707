package io.riskdiag.model.parse;

import io.riskdiag.model.Event;
import io.riskdiag.model.row.DeadLetter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one message came to: an event, a fault, both (a transaction that counts without a faulty
 * optional field, or rows of which some are faulty), or neither (an empty or ignored message).
 *
 * @param further the events after the first, of a message with several rows
 * @param rejectedRows the rows that gave no event, from 0, if some other row did
 */
public record Parsed(
    @Nullable Event event,
    DeadLetter.@Nullable Fault fault,
    List<Event> further,
    List<Integer> rejectedRows) {
  public static final Parsed EMPTY = new Parsed(null, null);

  public Parsed(@Nullable Event event, DeadLetter.@Nullable Fault fault) {
    this(event, fault, List.of(), List.of());
  }

  /** Whether the message counts in spite of any fault, so that sending it again would repeat it. */
  public boolean isAccepted() {
    return event != null && rejectedRows.isEmpty();
  }
}
