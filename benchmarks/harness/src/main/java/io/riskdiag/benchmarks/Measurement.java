package io.riskdiag.benchmarks;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/** One run of one contender. {@code mismatch} says where its output was wrong, if it was. */
record Measurement(
    Workload workload,
    Transport transport,
    Contender contender,
    long events,
    double wallSeconds,
    double cpuSeconds,
    @Nullable String mismatch) {

  @JsonProperty
  double eventsPerSecond() {
    return events / wallSeconds;
  }

  @JsonProperty
  double cpuSecondsPerMillion() {
    return cpuSeconds * 1e6 / events;
  }

  String verdict() {
    if (mismatch != null) {
      return "WRONG: " + mismatch;
    }
    return contender == Contender.CEILING ? "none" : "agrees";
  }
}
