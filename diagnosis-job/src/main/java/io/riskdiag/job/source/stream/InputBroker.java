package io.riskdiag.job.source.stream;

import io.riskdiag.core.settings.Start;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the job and the commands ask of the broker that holds the input, besides its messages. */
public interface InputBroker extends AutoCloseable {
  /**
   * Where a partition ends.
   *
   * @param nothingBefore whether all that lies between the bookmark and here is bookkeeping
   */
  record End(Position at, boolean nothingBefore) {}

  /**
   * Messages after a bookmark that the broker no longer has.
   *
   * @param resumeAt the first that it does have, if reading can go on from there
   */
  record Loss(String description, @Nullable Position resumeAt) {}

  /**
   * What waits after a bookmark.
   *
   * @param messages an upper bound on Kafka, where markers count; on Pulsar, a batch counts as one
   */
  record Backlog(Bookmark from, long messages, @Nullable Loss loss) {
    public static long total(List<Backlog> backlog) {
      return backlog.stream().mapToLong(Backlog::messages).sum();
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
   * The ends as they are after this call began. What an open transaction has written counts. A
   * partition that has never had a message may be given any end with {@code nothingBefore}.
   */
  Map<String, End> ends(List<Bookmark> bookmarks) throws Exception;

  @Override
  void close();
}
