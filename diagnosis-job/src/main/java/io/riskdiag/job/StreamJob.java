package io.riskdiag.job;

import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.core.settings.SourceType;
import io.riskdiag.job.source.kafka.KafkaConnector;
import io.riskdiag.job.source.kafka.RuleTopic;
import io.riskdiag.job.source.pulsar.PulsarConnector;
import io.riskdiag.job.source.stream.ClockedSource;
import io.riskdiag.job.source.stream.Connector;
import io.riskdiag.job.source.stream.Position;
import io.riskdiag.model.row.RowKind;
import io.riskdiag.sinks.KafkaRowSink;
import io.riskdiag.sinks.KafkaTarget;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** The long-running job: the pipeline between the input topics and the output topics. */
public final class StreamJob {
  private StreamJob() {}

  public static Connector<?, ?> connector(Settings settings) {
    return settings.get(Keys.SOURCE_TYPE) == SourceType.KAFKA
        ? new KafkaConnector(settings)
        : new PulsarConnector(settings);
  }

  /** One of each kind, to find out which a snapshot was written with. */
  public static List<Connector<?, ?>> connectors(Settings settings) {
    return List.of(new KafkaConnector(settings), new PulsarConnector(settings));
  }

  public static KafkaTarget target(Settings settings) {
    EnumMap<RowKind, String> topics = new EnumMap<>(RowKind.class);
    for (RowKind kind : RowKind.values()) {
      topics.put(kind, settings.get(Keys.topic(kind)));
    }
    return new KafkaTarget(
        KafkaCluster.outputAccess(settings),
        settings.get(Keys.JOB_NAME),
        settings.get(Keys.TRANSACTION_TIMEOUT),
        topics);
  }

  /**
   * @param inputId the id of the input's cluster; empty keeps the one in the snapshot
   * @param floors by partition, a position before which nothing is read
   */
  public static void build(
      StreamExecutionEnvironment env,
      Settings settings,
      String inputId,
      Map<String, Position> floors) {
    KafkaTarget target = target(settings);
    Pipeline.build(
        ClockedSource.read(env, connector(settings), settings, floors),
        inputId,
        new RuleTopic(settings),
        settings,
        (rows, stage) ->
            Pipeline.Outputs.sinkTo(rows, KafkaRowSink.forStage(target, stage), stage));
  }
}
