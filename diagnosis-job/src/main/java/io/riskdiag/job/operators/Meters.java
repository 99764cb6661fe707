package io.riskdiag.job.operators;

import java.util.Arrays;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.metrics.Counter;

/** One metric with a label, whose every value is exported from the start. */
final class Meters<E extends Enum<E>> {
  private final Counter[] counters;

  Meters(String name, String label, E[] values, RuntimeContext context) {
    counters =
        Arrays.stream(values)
            .map(value -> Meter.group(context).addGroup(label, value.name()).counter(name))
            .toArray(Counter[]::new);
  }

  void count(E value) {
    counters[value.ordinal()].inc();
  }
}
