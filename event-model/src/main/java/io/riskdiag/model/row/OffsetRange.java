package io.riskdiag.model.row;

import org.jspecify.annotations.Nullable;

/** Offsets {@code from} to {@code to}, both included, of a batch where one must be named. */
public record OffsetRange(@Nullable String batchId, long from, long to) {

  /** The range as messages write it, without its batch. */
  public String span() {
    return from == to ? Long.toString(from) : from + "-" + to;
  }
}
