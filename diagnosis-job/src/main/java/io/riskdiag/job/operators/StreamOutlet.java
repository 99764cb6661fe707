package io.riskdiag.job.operators;

import io.riskdiag.core.Outlet;
import io.riskdiag.core.Words;
import io.riskdiag.model.Instruction;
import io.riskdiag.model.Spelling;
import io.riskdiag.model.row.Row;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends the core's rows downstream, and its counts to metrics. */
final class StreamOutlet implements Outlet {
  private static final Logger LOG = LoggerFactory.getLogger(StreamOutlet.class);

  private final Consumer<Row> output;
  private final RuntimeContext context;
  private final Map<Count, Meter> meters = new EnumMap<>(Count.class);

  StreamOutlet(Consumer<Row> output, RuntimeContext context, Count... exportedFromTheStart) {
    this.output = output;
    this.context = context;
    for (Count count : exportedFromTheStart) {
      count(count, 0);
    }
  }

  @Override
  public void row(Row row) {
    output.accept(row);
  }

  @Override
  public void count(Count what, long howMany) {
    meters
        .computeIfAbsent(what, count -> new Meter(Spelling.camelCase(count), context))
        .add(howMany);
  }

  @Override
  public void ignored(Instruction.MigrationResult result, String why) {
    count(Count.RESULTS_IGNORED, 1);
    LOG.warn(
        "Ignored result {} of decision {} for merchant {}: {}",
        result.outcome(),
        Words.printable(result.decisionId()),
        Words.printable(result.merchantId()),
        why);
  }
}
