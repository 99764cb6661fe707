package io.riskdiag.benchmarks;

import java.util.Locale;

/** The interface through which a contender is measured. */
enum Transport {
  FILE,
  KAFKA,
  /** From Pulsar to Kafka. No peer has a connector for it. */
  PULSAR;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
