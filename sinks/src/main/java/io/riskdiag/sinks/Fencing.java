package io.riskdiag.sinks;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.Optional;
import org.apache.flink.api.common.operators.MailboxExecutor;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.function.ThrowingRunnable;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.ProducerFencedException;

/** The broker says no more than that a producer was fenced. This names the two causes of that. */
record Fencing(String jobName) {
  IOException explained(Throwable refusal) {
    return new IOException(
        "the broker ended this job's transaction: either another deployment also has the job.name "
            + jobName
            + ", and one of the two must stop or take another, or the commit came later than kafka.transaction-timeout ("
            + refusal.getClass().getSimpleName()
            + ")");
  }

  void explainIfFenced(Exception thrown) throws IOException {
    Optional<Throwable> refusal =
        ExceptionUtils.findThrowable(
            thrown,
            cause ->
                cause instanceof ProducerFencedException
                    || cause instanceof InvalidProducerEpochException);
    if (refusal.isPresent()) {
      throw explained(refusal.get());
    }
  }

  /**
   * The same context, but for its mailbox, from which the connector throws most failures of a send.
   */
  WriterInitContext watching(WriterInitContext context) {
    MailboxExecutor mailbox = new Mailbox(context.getMailboxExecutor(), this);
    return (WriterInitContext)
        Proxy.newProxyInstance(
            WriterInitContext.class.getClassLoader(),
            new Class<?>[] {WriterInitContext.class},
            (proxy, method, arguments) ->
                method.getName().equals("getMailboxExecutor")
                    ? mailbox
                    : method.invoke(context, arguments));
  }

  private record Mailbox(MailboxExecutor inner, Fencing fencing) implements MailboxExecutor {
    @Override
    public void execute(
        MailOptions options,
        ThrowingRunnable<? extends Exception> mail,
        String description,
        Object... arguments) {
      inner.execute(
          options,
          () -> {
            try {
              mail.run();
            } catch (Exception e) {
              fencing.explainIfFenced(e);
              throw e;
            }
          },
          description,
          arguments);
    }

    @Override
    public void yield() throws InterruptedException {
      inner.yield();
    }

    @Override
    public boolean tryYield() {
      return inner.tryYield();
    }

    @Override
    public boolean shouldInterrupt() {
      return inner.shouldInterrupt();
    }
  }
}
