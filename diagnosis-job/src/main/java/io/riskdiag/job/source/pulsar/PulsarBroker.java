package io.riskdiag.job.source.pulsar;

import io.riskdiag.core.Words;
import io.riskdiag.core.settings.Family;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.core.settings.Start;
import io.riskdiag.job.Failure;
import io.riskdiag.job.source.stream.Bookmark;
import io.riskdiag.job.source.stream.InputBroker;
import io.riskdiag.job.source.stream.Position;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.flink.connector.pulsar.common.config.PulsarClientFactory;
import org.apache.flink.connector.pulsar.common.config.PulsarOptions;
import org.apache.flink.connector.pulsar.source.config.SourceConfiguration;
import org.apache.flink.util.IOUtils;
import org.apache.pulsar.client.api.Consumer;
import org.apache.pulsar.client.api.ConsumerBuilder;
import org.apache.pulsar.client.api.Message;
import org.apache.pulsar.client.api.MessageId;
import org.apache.pulsar.client.api.Producer;
import org.apache.pulsar.client.api.PulsarClient;
import org.apache.pulsar.client.api.PulsarClientException;
import org.apache.pulsar.client.api.Reader;
import org.apache.pulsar.client.api.ReaderBuilder;
import org.apache.pulsar.client.api.SubscriptionInitialPosition;
import org.apache.pulsar.client.api.SubscriptionMode;
import org.apache.pulsar.client.api.SubscriptionType;
import org.apache.pulsar.client.impl.MessageIdImpl;
import org.apache.pulsar.common.naming.TopicName;
import org.jspecify.annotations.Nullable;

/** The Pulsar cluster of the input. Not thread-safe. */
final class PulsarBroker implements InputBroker {
  private static final int ANSWER_WITHIN_MS = 5000;
  private static final Duration CLOCK_SKEW = Duration.ofMinutes(1);
  private static final Duration SAMPLE_FROM = Duration.ofHours(1);

  private final Settings settings;
  private final PulsarClient client;
  private final Map<String, Consumer<byte[]>> lookouts = new HashMap<>();
  private final Map<String, Consumer<byte[]>> keepers = new HashMap<>();
  private final Map<String, Producer<byte[]>> producers = new HashMap<>();

  PulsarBroker(Settings settings) {
    this.settings = settings;
    try {
      client =
          PulsarClientFactory.createClient(
              new SourceConfiguration(
                  PulsarConnector.clientConfig(settings)
                      .set(PulsarOptions.PULSAR_OPERATION_TIMEOUT_MS, ANSWER_WITHIN_MS)));
    } catch (PulsarClientException | RuntimeException e) {
      // What an authentication plug-in says of its parameters can quote them.
      throw new Failure(
          "cannot make a Pulsar client; check "
              + Keys.PULSAR_URL.key()
              + " and "
              + Family.PULSAR_CLIENT.prefix()
              + "* ("
              + e.getClass().getSimpleName()
              + ")");
    }
  }

  @Override
  public String id() throws InterruptedException {
    partitions();
    return "";
  }

  @Override
  public String checkTopics() throws Exception {
    return Words.count(partitions().size(), "partition")
        + "; "
        + PulsarPolicies.check(settings, client);
  }

  @Override
  public List<String> partitions() throws InterruptedException {
    List<String> partitions = new ArrayList<>();
    try {
      for (String topic : settings.get(Keys.SOURCE_TOPICS)) {
        partitions.addAll(
            client
                .getPartitionsForTopic(TopicName.get(topic).toString())
                .get(ANSWER_WITHIN_MS, TimeUnit.MILLISECONDS));
      }
    } catch (ExecutionException | TimeoutException e) {
      throw new Failure(
          "cannot look up the input at "
              + settings.get(Keys.PULSAR_URL)
              + " ("
              + Keys.PULSAR_URL.key()
              + ")",
          e);
    }
    return partitions;
  }

  @Override
  public Map<String, Position> positions(Start start) throws Exception {
    Map<String, Position> positions = new HashMap<>();
    for (String partition : start instanceof Start.Earliest ? List.<String>of() : partitions()) {
      // The end comes first, so that nothing which arrives in between is passed over.
      Position from = end(partition);
      if (from != null && start instanceof Start.At at) {
        try (Reader<byte[]> reader =
            reader(partition, new MessageIdImpl(from.ledger(), from.entry(), -1))) {
          Message<byte[]> last = next(reader);
          if (last != null && last.getPublishTime() >= at.time().toEpochMilli()) {
            from = firstSince(partition, at.time());
          }
        }
      }
      if (from != null) {
        positions.put(partition, from);
      }
    }
    return positions;
  }

  /** Not by a seek, after which the client can still hand over what it had fetched before. */
  private Position firstSince(String partition, Instant time) throws IOException {
    long backSeconds = Duration.between(time, Instant.now()).plus(CLOCK_SKEW).toSeconds();
    try (Reader<byte[]> reader =
        readerOf(partition)
            .startMessageFromRollbackDuration(backSeconds, TimeUnit.SECONDS)
            .create()) {
      Message<byte[]> message = read(reader);
      while (message.getPublishTime() < time.toEpochMilli()) {
        message = read(reader);
      }
      return PulsarConnector.at(message.getMessageId());
    }
  }

  /**
   * A position whose index is above 0 is within an entry that was read. While the broker has that
   * entry it has all after it, and {@link #keep} sees to it that only a loss removes the entry.
   */
  @Override
  public List<Backlog> backlog(List<Bookmark> bookmarks) throws Exception {
    List<Backlog> backlog = new ArrayList<>();
    for (Bookmark bookmark : bookmarks) {
      Position next = bookmark.next();
      try (Reader<byte[]> reader =
          reader(
              bookmark.partition(),
              next == null
                  ? MessageId.earliest
                  : new MessageIdImpl(next.ledger(), next.entry(), -1))) {
        Message<byte[]> message = next(reader);
        Loss loss =
            next == null || next.index() == 0 ? null : loss(bookmark.partition(), next, message);
        while (message != null
            && PulsarConnector.behind(message.getMessageId()).isReachedBy(next)) {
          message = next(reader);
        }
        backlog.add(
            new Backlog(
                bookmark,
                null,
                message == null ? null : Instant.ofEpochMilli(message.getPublishTime()),
                loss));
      }
    }
    return backlog;
  }

  private @Nullable Loss loss(String partition, Position next, @Nullable Message<byte[]> first)
      throws PulsarClientException {
    Position end = end(partition);
    if (end != null && !next.isReachedBy(end)) {
      return Loss.pastTheEnd(partition, next, end);
    }
    Position found =
        first == null
            ? new Position(next.ledger(), next.entry() + 1, 0)
            : PulsarConnector.at(first.getMessageId());
    return found.ledger() == next.ledger() && found.entry() == next.entry()
        ? null
        : Loss.deleted(
            "the messages of "
                + partition
                + " from "
                + next
                + (first == null ? " on" : " to before " + found),
            found);
  }

  @Override
  public Map<String, End> ends(List<Bookmark> bookmarks) throws PulsarClientException {
    Map<String, End> ends = new HashMap<>();
    for (Bookmark bookmark : bookmarks) {
      ends.put(bookmark.partition(), new End(end(bookmark.partition()), false));
    }
    return ends;
  }

  /** The position after the last message, if there is one. */
  private @Nullable Position end(String partition) throws PulsarClientException {
    Consumer<byte[]> lookout = lookouts.get(partition);
    if (lookout == null) {
      lookout =
          consumer(partition, "look-" + UUID.randomUUID())
              .subscriptionMode(SubscriptionMode.NonDurable)
              .subscribe();
      lookouts.put(partition, lookout);
    }
    Position end = PulsarConnector.behind(lookout.getLastMessageIds().get(0));
    return end.entry() < 0 ? null : end;
  }

  /** A second subscription stays one entry behind, since the first lets go of all that was read. */
  @Override
  public void keep(List<Bookmark> bookmarks) throws PulsarClientException {
    for (Bookmark bookmark : bookmarks) {
      Consumer<byte[]> keeper = keepers.get(bookmark.partition());
      if (keeper == null) {
        keeper =
            consumer(bookmark.partition(), "keep")
                .subscriptionType(SubscriptionType.Failover)
                .subscriptionInitialPosition(SubscriptionInitialPosition.Earliest)
                .subscribe();
        keepers.put(bookmark.partition(), keeper);
      }
      if (bookmark.next() != null && bookmark.next().entry() > 0) {
        keeper.acknowledgeCumulative(PulsarConnector.entryBefore(bookmark.next()));
      }
    }
  }

  @Override
  public void send(List<Outgoing> messages) throws Exception {
    List<CompletableFuture<MessageId>> sent = new ArrayList<>();
    for (Outgoing message : messages) {
      Producer<byte[]> producer = producers.get(message.topic());
      if (producer == null) {
        producer = client.newProducer().topic(message.topic()).blockIfQueueFull(true).create();
        producers.put(message.topic(), producer);
      }
      sent.add(producer.sendAsync(message.value()));
    }
    CompletableFuture.allOf(sent.toArray(CompletableFuture<?>[]::new)).get();
  }

  /**
   * Pulsar cannot count back from the end, so this takes the start of the last hour, or of the
   * topic.
   */
  void sample(int limit, java.util.function.Consumer<Message<byte[]>> out) throws Exception {
    Map<String, Position> recent = positions(new Start.At(Instant.now().minus(SAMPLE_FROM)));
    for (Map.Entry<String, Position> partition : recent.entrySet()) {
      Position from = partition.getValue();
      try (Reader<byte[]> reader =
          reader(
              partition.getKey(),
              from.equals(end(partition.getKey()))
                  ? MessageId.earliest
                  : new MessageIdImpl(from.ledger(), from.entry(), -1))) {
        for (int left = Math.max(1, limit / recent.size());
            left > 0 && reader.hasMessageAvailable();
            left--) {
          out.accept(read(reader));
        }
      }
    }
  }

  private ConsumerBuilder<byte[]> consumer(String partition, String purpose) {
    return client
        .newConsumer()
        .topic(partition)
        .subscriptionName(settings.get(Keys.JOB_NAME) + "-" + purpose)
        .receiverQueueSize(1);
  }

  private Reader<byte[]> reader(String partition, MessageId from) throws PulsarClientException {
    return readerOf(partition).startMessageId(from).startMessageIdInclusive().create();
  }

  private ReaderBuilder<byte[]> readerOf(String partition) {
    return client.newReader().topic(partition).subscriptionRolePrefix(settings.get(Keys.JOB_NAME));
  }

  private static @Nullable Message<byte[]> next(Reader<byte[]> reader)
      throws PulsarClientException {
    return reader.hasMessageAvailable() ? read(reader) : null;
  }

  private static Message<byte[]> read(Reader<byte[]> reader) throws PulsarClientException {
    Message<byte[]> message = reader.readNext(ANSWER_WITHIN_MS, TimeUnit.MILLISECONDS);
    if (message == null) {
      throw new PulsarClientException.TimeoutException(
          "the broker sent nothing of " + reader.getTopic());
    }
    return message;
  }

  /** The client takes seconds to shut down, which no one need wait for. */
  @Override
  public void close() {
    new Thread(() -> IOUtils.closeQuietly(client::shutdown), "pulsar-shutdown").start();
  }
}
