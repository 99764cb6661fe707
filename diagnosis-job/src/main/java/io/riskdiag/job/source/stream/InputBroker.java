package io.riskdiag.job.source.stream;

import io.riskdiag.core.Words;
import io.riskdiag.core.settings.Start;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the job and the commands ask of the broker that holds the input, besides its messages. */
public interface InputBroker extends AutoCloseable {
  /**
   * Where a partition ends.
   *
   * @param at absent if it has no message
   * @param nothingBefore whether all that lies between the bookmark and here is bookkeeping
   */
  record End(@Nullable Position at, boolean nothingBefore) {
    public boolean isReachedBy(@Nullable Position next) {
      return at == null || at.isReachedBy(next);
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Outgoing(String topic, byte[] value) {}

  /**
   * Messages after a bookmark that the broker no longer has.
   *
   * @param resumeAt the first that it does have, if reading can go on from there
   */
  record Loss(String description, @Nullable Position resumeAt) {
    public static Loss deleted(String what, Position resumeAt) {
      return new Loss(
          "the broker deleted "
              + what
              + " before they were read; to go on without them, restore with --skip-deleted",
          resumeAt);
    }

    public static Loss pastTheEnd(String partition, Position next, Position end) {
      return new Loss(
          partition
              + " was read up to "
              + next
              + ", but ends at "
              + end
              + ": the topic was made anew, or the broker lost data",
          null);
    }
  }

  /**
   * What waits after a bookmark.
   *
   * @param messages on Kafka; an upper bound, since markers count
   * @param since on Pulsar, which cannot count them: when the first was published, if there is one
   */
  record Backlog(
      Bookmark from, @Nullable Long messages, @Nullable Instant since, @Nullable Loss loss) {
    /** "12 messages" or "the messages since 2026-03-01T08:00:00Z", for all partitions together. */
    public static String describe(List<Backlog> backlog) {
      return backlog.stream()
          .map(Backlog::since)
          .filter(Objects::nonNull)
          .min(Comparator.naturalOrder())
          .map(first -> "the messages since " + first)
          .orElse(
              Words.count(
                  backlog.stream()
                      .map(Backlog::messages)
                      .filter(Objects::nonNull)
                      .mapToLong(Long::longValue)
                      .sum(),
                  "message"));
    }
  }

  /** The cluster's id, or empty if it has none. Fails within seconds if no broker answers. */
  String id() throws Exception;

  /**
   * Describes the input's topics.
   *
   * @throws Failure with its fix, if the broker could drop messages that the job needs
   */
  String checkTopics() throws Exception;

  /** The names of the input's partitions. */
  List<String> partitions() throws Exception;

  /** The positions at which a start begins. A partition that is left out begins at its start. */
  Map<String, Position> positions(Start start) throws Exception;

  List<Backlog> backlog(List<Bookmark> bookmarks) throws Exception;

  /**
   * The ends as they are after this call began. What an open Kafka transaction has written counts.
   */
  Map<String, End> ends(List<Bookmark> bookmarks) throws Exception;

  /** Hears which positions a restore would need. */
  default void keep(List<Bookmark> bookmarks) throws Exception {}

  /** Returns when the broker has them all. */
  void send(List<Outgoing> messages) throws Exception;

  @Override
  void close();
}
