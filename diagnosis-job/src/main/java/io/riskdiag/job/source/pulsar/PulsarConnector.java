package io.riskdiag.job.source.pulsar;

import io.riskdiag.core.settings.Family;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.source.stream.Bookmark;
import io.riskdiag.job.source.stream.Connector;
import io.riskdiag.job.source.stream.InputBroker;
import io.riskdiag.job.source.stream.Position;
import io.riskdiag.model.row.DeadLetter;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.api.common.typeinfo.TypeHint;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.pulsar.common.config.PulsarOptions;
import org.apache.flink.connector.pulsar.source.PulsarSource;
import org.apache.flink.connector.pulsar.source.PulsarSourceOptions;
import org.apache.flink.connector.pulsar.source.config.CursorVerification;
import org.apache.flink.connector.pulsar.source.enumerator.cursor.StartCursor;
import org.apache.flink.connector.pulsar.source.reader.deserializer.PulsarDeserializationSchema;
import org.apache.flink.connector.pulsar.source.split.PulsarPartitionSplit;
import org.apache.flink.connector.pulsar.source.split.PulsarPartitionSplitSerializer;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.util.Collector;
import org.apache.pulsar.client.api.Message;
import org.apache.pulsar.client.api.MessageId;
import org.apache.pulsar.client.api.MessageIdAdv;
import org.apache.pulsar.client.impl.BatchMessageIdImpl;
import org.apache.pulsar.client.impl.MessageIdImpl;
import org.jspecify.annotations.Nullable;

/**
 * Reads Pulsar topics.
 *
 * <p>Flink's connector resumes at the entry after the last message, and so skips the rest of a
 * producer's batch. It also forgets a restored position until it has read a message, and then
 * trusts the subscription's cursor. So its positions are never kept: a saved split holds the {@link
 * Position} of the next message, and the connector is opened at the start of that entry.
 */
public record PulsarConnector(Settings settings)
    implements Connector<Message<byte[]>, PulsarPartitionSplit> {
  @Override
  public String uid() {
    return "source-pulsar";
  }

  static Configuration clientConfig(Settings settings) {
    Configuration config =
        new Configuration().set(PulsarOptions.PULSAR_SERVICE_URL, settings.get(Keys.PULSAR_URL));
    for (Family family : List.of(Family.PULSAR_CLIENT, Family.PULSAR_CONSUMER)) {
      settings
          .all(family)
          .forEach((name, value) -> config.setString(family.prefix() + name, value));
    }
    return config;
  }

  @Override
  public Source<Message<byte[]>, PulsarPartitionSplit, ?> source() {
    return PulsarSource.builder()
        .setConfig(clientConfig(settings))
        .setTopics(settings.get(Keys.SOURCE_TOPICS))
        .setSubscriptionName(settings.get(Keys.JOB_NAME))
        .setConsumerName(settings.get(Keys.JOB_NAME))
        .setStartCursor(StartCursor.earliest())
        // By default it only logs a seek that failed, and reads on from wherever the cursor is.
        .setConfig(
            PulsarSourceOptions.PULSAR_VERIFY_INITIAL_OFFSETS, CursorVerification.FAIL_ON_MISMATCH)
        // It hands nothing over before one of these two is reached.
        .setConfig(PulsarSourceOptions.PULSAR_MAX_FETCH_TIME, 100L)
        .setConfig(PulsarSourceOptions.PULSAR_MAX_FETCH_RECORDS, 1000)
        .setConfig(
            PulsarSourceOptions.PULSAR_PARTITION_DISCOVERY_INTERVAL_MS,
            settings.millis(Keys.WINDOW_SLIDE) / 3)
        .setConfig(PulsarSourceOptions.PULSAR_ENABLE_SOURCE_METRICS, false)
        .setDeserializationSchema(new Untouched())
        .build();
  }

  @Override
  public SimpleVersionedSerializer<PulsarPartitionSplit> splitSerializer() {
    return PulsarPartitionSplitSerializer.INSTANCE;
  }

  @Override
  public InputBroker broker() {
    return new PulsarBroker(settings);
  }

  @Override
  public Bookmark bookmark(PulsarPartitionSplit split) {
    MessageIdAdv next = (MessageIdAdv) split.getLatestConsumedId();
    return new Bookmark(split.getPartition().getFullTopicName(), next == null ? null : at(next));
  }

  @Override
  public PulsarPartitionSplit saved(PulsarPartitionSplit split, @Nullable Position next) {
    return with(
        split,
        next == null
            ? null
            : new BatchMessageIdImpl(next.ledger(), next.entry(), -1, next.index()));
  }

  @Override
  public PulsarPartitionSplit opened(PulsarPartitionSplit split, @Nullable Position next) {
    return with(split, next == null ? MessageId.earliest : entryBefore(next));
  }

  private static PulsarPartitionSplit with(PulsarPartitionSplit split, @Nullable MessageId id) {
    return new PulsarPartitionSplit(split.getPartition(), split.getStopCursor(), id, null);
  }

  static MessageId entryBefore(Position position) {
    return new MessageIdImpl(position.ledger(), position.entry() - 1, -1);
  }

  static Position at(MessageId message) {
    MessageIdAdv id = (MessageIdAdv) message;
    return new Position(id.getLedgerId(), id.getEntryId(), Math.max(0, id.getBatchIndex()));
  }

  static Position behind(MessageId message) {
    Position at = at(message);
    return new Position(at.ledger(), at.entry(), at.index() + 1);
  }

  @Override
  public Position after(Message<byte[]> message) {
    return behind(message.getMessageId());
  }

  @Override
  public byte @Nullable [] value(Message<byte[]> message) {
    return message.getData();
  }

  @Override
  public long timestampMs(Message<byte[]> message) {
    return message.getBrokerPublishTime().orElse(message.getPublishTime());
  }

  @Override
  public DeadLetter.Source origin(Message<byte[]> message) {
    return DeadLetter.Source.inPulsar(
        message.getTopicName(), at(message.getMessageId()).toString());
  }

  @Override
  public boolean seeksPastLoss() {
    return true;
  }

  @Override
  public void sample(int limit, Consumer<Message<byte[]>> out) throws Exception {
    try (PulsarBroker broker = new PulsarBroker(settings)) {
      broker.sample(limit, out);
    }
  }

  private static final class Untouched implements PulsarDeserializationSchema<Message<byte[]>> {
    private static final long serialVersionUID = 1L;

    @Override
    public void deserialize(Message<byte[]> message, Collector<Message<byte[]>> out) {
      out.collect(message);
    }

    @Override
    public TypeInformation<Message<byte[]>> getProducedType() {
      return TypeInformation.of(new TypeHint<>() {});
    }
  }
}
