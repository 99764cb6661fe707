package io.riskdiag.core;

/** A threshold that a count meets when it is large both in itself and as a share of its total. */
public record Rate(long minCount, double ratio) {

  /** A total of 0 meets any ratio. */
  public boolean isMet(long count, long total) {
    return count >= minCount && (total == 0 || (double) count / (double) total >= ratio);
  }
}
