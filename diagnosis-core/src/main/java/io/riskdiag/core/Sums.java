package io.riskdiag.core;

/** Adds up gaps and lags. One ledger can declare 2^53 offsets, so a thousand overflow a long. */
public final class Sums {
  private Sums() {}

  /** The sum of two counts, or the highest long. */
  public static long add(long left, long right) {
    long sum = left + right;
    return sum < 0 ? Long.MAX_VALUE : sum;
  }
}
