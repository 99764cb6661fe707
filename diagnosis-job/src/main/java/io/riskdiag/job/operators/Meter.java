package io.riskdiag.job.operators;

import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.accumulators.LongCounter;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;

/** A count that is both a metric of the running job and a total in a finished job's result. */
public final class Meter {
  public static final String EVENTS = "events";
  public static final String SKIPPED = "skippedMessages";

  private final Counter metric;
  private final LongCounter total;

  Meter(String name, RuntimeContext context) {
    metric = group(context).counter(name);
    total = context.getLongCounter(name);
  }

  static MetricGroup group(RuntimeContext context) {
    return context.getMetricGroup().addGroup("riskdiag");
  }

  public static long total(JobExecutionResult result, String name) {
    Long total = result.getAccumulatorResult(name);
    return total == null ? 0 : total;
  }

  void add(long count) {
    metric.inc(count);
    total.add(count);
  }
}
