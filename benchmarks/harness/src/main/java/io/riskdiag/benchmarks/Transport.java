package io.riskdiag.benchmarks;

import java.util.Locale;

/** The interface through which a contender is measured. */
enum Transport {
  FILE,
  KAFKA;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
