package io.riskdiag.job.source.kafka;

import static java.util.Objects.requireNonNull;

import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.KafkaCluster;
import io.riskdiag.job.source.RuleFeed;
import io.riskdiag.model.row.DeadLetter;
import io.riskdiag.sinks.TopicReader;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.jspecify.annotations.Nullable;

/** The topic of rule changes, which is on the output's cluster. */
public final class RuleTopic implements RuleFeed {
  private static final long serialVersionUID = 1L;

  private final Settings settings;
  private transient @Nullable TopicReader reader;

  public RuleTopic(Settings settings) {
    this.settings = settings;
  }

  @Override
  public void readAll(Consumer<Message> out) {
    close();
    reader =
        new TopicReader(
            KafkaCluster.outputAccess(settings),
            IsolationLevel.READ_COMMITTED,
            List.of(settings.get(Keys.RULES_TOPIC)));
    reader.toEnd(record -> out.accept(message(record)));
  }

  @Override
  public void readNew(Consumer<Message> out) {
    requireNonNull(reader).poll(Duration.ZERO, record -> out.accept(message(record)));
  }

  /**
   * The timestamp tells a message from the one that had its offset before the topic was made anew.
   */
  private static Message message(ConsumerRecord<byte[], byte[]> record) {
    return new Message(
        record.partition() + ":" + record.offset() + ":" + record.timestamp(),
        Objects.requireNonNullElse(record.value(), new byte[0]),
        DeadLetter.Source.inTopic(record.topic(), record.partition(), record.offset()));
  }

  @Override
  public void close() {
    if (reader != null) {
      reader.close();
    }
  }
}
