package io.riskdiag.job;

import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.source.KafkaInput;
import io.riskdiag.model.row.RowKind;
import io.riskdiag.sinks.KafkaRowSink;
import io.riskdiag.sinks.KafkaTarget;
import java.util.EnumMap;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** The long-running job: the pipeline between the input topic and the output topics. */
public final class KafkaJob {
  private KafkaJob() {}

  /**
   * @param partitions of the input topic. A reader with none would hold the clock back until its
   *     idle timeout, so there are never more readers than this.
   */
  public static void build(StreamExecutionEnvironment env, Settings settings, int partitions) {
    EnumMap<RowKind, String> topics = new EnumMap<>(RowKind.class);
    for (RowKind kind : RowKind.values()) {
      topics.put(kind, settings.get(Keys.topic(kind)));
    }
    KafkaTarget target =
        new KafkaTarget(
            settings.get(Keys.BOOTSTRAP_SERVERS),
            settings.get(Keys.JOB_NAME),
            settings.get(Keys.TRANSACTION_TIMEOUT),
            topics);
    Pipeline.build(
        KafkaInput.read(env, settings).setParallelism(Math.min(partitions, env.getParallelism())),
        settings,
        (rows, stage) ->
            Pipeline.Outputs.sinkTo(rows, KafkaRowSink.forStage(target, stage), stage));
  }
}
