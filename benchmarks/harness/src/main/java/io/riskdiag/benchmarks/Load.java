package io.riskdiag.benchmarks;

/** A workload at one size. Equal loads give the same events in the same order. */
record Load(
    Workload workload,
    long seed,
    int merchants,
    int eventsPerSlide,
    long startMs,
    long durationMs) {
  static final long SLIDE_MS = 30_000;
  static final long WINDOW_MS = 10 * SLIDE_MS;

  /** How far every contender's clock stays behind the newest timestamp. */
  static final long OUT_OF_ORDERNESS_MS = 10_000;

  static final String CLOSING_MERCHANT = "closing";

  static long slideEnd(long timestampMs) {
    return timestampMs - timestampMs % SLIDE_MS + SLIDE_MS;
  }

  long endMs() {
    return startMs + durationMs;
  }

  Load lasting(long durationMs) {
    return new Load(workload, seed, merchants, eventsPerSlide, startMs, durationMs);
  }

  /**
   * The last event of a partition or file. It moves the clock past every window that holds another
   * event, so all contenders evaluate the same windows however they treat the end of input.
   */
  Transaction closingEvent(int partition) {
    long timestampMs = slideEnd(endMs() - 1) + WINDOW_MS + OUT_OF_ORDERNESS_MS + 1_000;
    return new Transaction(0, CLOSING_MERCHANT, "B1", partition, timestampMs, false, 100, "pos", 1);
  }

  /** The partition or file of the input's {@code position}th event. */
  int partitionOf(Transaction transaction, long position, int partitions) {
    long key = workload == Workload.ROUND_ROBIN ? position : transaction.merchant();
    return (int) (key % partitions);
  }
}
