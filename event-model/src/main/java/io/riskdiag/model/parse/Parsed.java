package io.riskdiag.model.parse;

import io.riskdiag.model.Event;
import io.riskdiag.model.row.DeadLetter;
import org.jspecify.annotations.Nullable;

/**
 * What one message came to: an event, a fault, both (a transaction that counts without a faulty
 * optional field), or neither (an empty message).
 */
public record Parsed(@Nullable Event event, DeadLetter.@Nullable Fault fault) {
  public static final Parsed EMPTY = new Parsed(null, null);
}
