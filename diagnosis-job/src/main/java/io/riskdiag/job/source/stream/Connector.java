package io.riskdiag.job.source.stream;

import io.riskdiag.model.row.DeadLetter;
import java.io.Serializable;
import java.util.function.Consumer;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.jspecify.annotations.Nullable;

/**
 * One kind of broker, as Flink's connector for it presents it.
 *
 * @param <M> its messages
 * @param <S> its splits
 */
public interface Connector<M, S extends SourceSplit> extends Serializable {
  /** The source operator's uid, which is part of the state format. */
  String uid();

  /** Flink's source, which hands over messages untouched. */
  Source<M, S, ?> source();

  SimpleVersionedSerializer<S> splitSerializer();

  InputBroker broker();

  Bookmark bookmark(S split);

  /** The split as a snapshot keeps it. */
  S saved(S split, @Nullable Position next);

  /** The split that makes Flink's reader begin at a position, or somewhat before it. */
  default S opened(S split, @Nullable Position next) {
    return saved(split, next);
  }

  Position after(M message);

  byte @Nullable [] value(M message);

  /** The broker's timestamp; negative if there is none. */
  long timestampMs(M message);

  DeadLetter.Source origin(M message);

  /** Whether a failure of Flink's reader says that a position is gone from the broker. */
  default boolean meansLoss(Exception failure) {
    return false;
  }

  /** Whether Flink's reader, opened at a position that is gone, begins after it without a word. */
  default boolean seeksPastLoss() {
    return false;
  }

  /** Reads about this many recent messages, in each partition's order, with no job. */
  void sample(int limit, Consumer<M> out) throws Exception;
}
