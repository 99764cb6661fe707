package io.riskdiag.benchmarks;

import java.io.IOException;

/** Runs contenders one at a time, through one interface, on input that it prepares and removes. */
interface Arena extends AutoCloseable {
  /** Times the contender as a process of its own, and then checks what it wrote. */
  Measurement measure(Contender contender, Load load, Reference reference)
      throws IOException, InterruptedException;

  @Override
  void close() throws IOException;

  static Arena open(Options options, Transport transport, int files)
      throws IOException, InterruptedException {
    new Riskdiag(options, Workload.PLAIN).diagnoseExample();
    return transport == Transport.FILE
        ? new FileArena(options, files)
        : new KafkaArena(options, transport);
  }
}
