package io.riskdiag.sinks;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.apache.flink.api.connector.sink2.Committer;
import org.apache.flink.metrics.Counter;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.IOUtils;
import org.apache.flink.util.function.SupplierWithException;
import org.apache.kafka.common.errors.InvalidPidMappingException;
import org.jspecify.annotations.Nullable;

/** Commits through the connector, and lets no transaction that it gives up on pass unseen. */
final class ShipmentCommitter<C> implements Committer<Shipment<C>> {
  private final SupplierWithException<Committer<C>, IOException> committers;
  private final KafkaTarget target;
  private final Counter failedCommits;

  ShipmentCommitter(
      SupplierWithException<Committer<C>, IOException> committers,
      KafkaTarget target,
      Counter failedCommits) {
    this.failedCommits = failedCommits;
    this.committers = committers;
    this.target = target;
  }

  @Override
  public void commit(Collection<CommitRequest<Shipment<C>>> requests)
      throws IOException, InterruptedException {
    for (CommitRequest<Shipment<C>> request : requests) {
      Attempt<C> attempt = new Attempt<>(request);
      // One for each, because a refusal leaves the connector's recovery producer unusable.
      Committer<C> kafka = committers.get();
      try {
        kafka.commit(List.of(attempt));
      } finally {
        IOUtils.closeQuietly(kafka);
      }
      if (attempt.refusal == null) {
        continue;
      }
      if (!request.getCommittable().restored()) {
        failedCommits.inc();
        // Newer rows may be written already. A restart aborts those, and salvages these first.
        throw target.fencing().explained(attempt.refusal);
      }
      if (!new Salvage(target, request.getCommittable()).run()) {
        failedCommits.inc();
      }
    }
  }

  @Override
  public void close() {}

  private static final class Attempt<C> implements CommitRequest<C> {
    private final CommitRequest<Shipment<C>> request;

    /** Set if the transaction is over or forgotten, and not known to be committed. */
    private @Nullable Throwable refusal;

    Attempt(CommitRequest<Shipment<C>> request) {
      this.request = request;
    }

    @Override
    public C getCommittable() {
      return request.getCommittable().transaction();
    }

    @Override
    public int getNumberOfRetries() {
      return request.getNumberOfRetries();
    }

    @Override
    public void signalFailedWithKnownReason(Throwable cause) {
      refusal = cause;
    }

    @Override
    public void signalFailedWithUnknownReason(Throwable cause) {
      if (ExceptionUtils.findThrowable(cause, InvalidPidMappingException.class).isPresent()) {
        refusal = cause;
      } else {
        request.signalFailedWithUnknownReason(cause);
      }
    }

    @Override
    public void retryLater() {
      request.retryLater();
    }

    @Override
    public void updateAndRetryLater(C transaction) {
      throw new UnsupportedOperationException("the Kafka connector never replaces a transaction");
    }

    @Override
    public void signalAlreadyCommitted() {
      request.signalAlreadyCommitted();
    }
  }
}
