package io.riskdiag.benchmarks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** Issues a load's transactions at a steady rate, and delivers them as a faulty platform would. */
final class Generator {
  static final int MAX_DELAY_MS = 5_000;

  private static final double LOST = 0.001;
  private static final double DUPLICATED = 0.001;
  private static final double FAILED = 0.02;
  private static final double HOT_SHARE = 0.9;
  private static final int MIN_BATCH = 400;
  private static final int MAX_BATCH = 600;
  private static final String[] CHANNELS = {"pos", "pos", "pos", "web", "web", "app", "app", "qr"};

  private final Load load;
  private final SplittableRandom random;
  private final Merchant[] merchants;
  private final double[] zipfSums;

  /** A ring of the events on their way, by the millisecond of their arrival. */
  private final List<List<Transaction>> underway = new ArrayList<>();

  private long nowMs;
  private long issued;

  Generator(Load load) {
    this.load = load;
    random = new SplittableRandom(load.seed());
    nowMs = load.startMs();
    merchants = new Merchant[load.merchants()];
    // First batches are of any length, so that merchants do not change batch together.
    Arrays.setAll(merchants, number -> new Merchant(number, 1 + random.nextInt(MAX_BATCH)));
    zipfSums = new double[load.workload() == Workload.SKEWED ? merchants.length : 0];
    for (int i = 0; i < zipfSums.length; i++) {
      zipfSums[i] = (i == 0 ? 0 : zipfSums[i - 1]) + 1.0 / (i + 1);
    }
    for (int i = 0; i <= MAX_DELAY_MS; i++) {
      underway.add(new ArrayList<>());
    }
  }

  void deliverAll(Consumer<Transaction> receiver) {
    deliverUntil(load.endMs() + MAX_DELAY_MS, receiver);
  }

  /** Delivers, in order of arrival, the events not yet delivered that arrive before the time. */
  void deliverUntil(long timeMs, Consumer<Transaction> receiver) {
    for (; nowMs < timeMs; nowMs++) {
      long elapsedMs = Math.min(nowMs + 1 - load.startMs(), load.durationMs());
      for (long due = elapsedMs * load.eventsPerSlide() / Load.SLIDE_MS; issued < due; issued++) {
        send(issue(merchants[pickMerchant()]));
      }
      List<Transaction> arrived = arrivingAt(nowMs);
      arrived.forEach(receiver);
      arrived.clear();
    }
  }

  private int pickMerchant() {
    return switch (load.workload()) {
      case SKEWED -> {
        int found = Arrays.binarySearch(zipfSums, random.nextDouble(zipfSums[zipfSums.length - 1]));
        yield found < 0 ? -found - 1 : found;
      }
      case HOT_MERCHANT ->
          random.nextDouble() < HOT_SHARE ? 0 : random.nextInt(1, merchants.length);
      default -> (int) (issued % merchants.length);
    };
  }

  private Transaction issue(Merchant merchant) {
    if (merchant.position == merchant.batchSize || load.workload() == Workload.BATCH_PER_RECORD) {
      merchant.startBatch(random.nextInt(MIN_BATCH, MAX_BATCH + 1));
    }
    long position = merchant.position++;
    long offset =
        switch (load.workload()) {
          case EVERY_SECOND_OFFSET -> 2 * position;
          case RANDOM_OFFSETS -> random.nextLong(1L << 53);
          default -> position;
        };
    return new Transaction(
        merchant.number,
        merchant.id,
        merchant.batchId,
        offset,
        nowMs,
        random.nextDouble() < FAILED,
        100 + (int) (4_000 * random.nextExponential()),
        CHANNELS[random.nextInt(CHANNELS.length)],
        5 + (int) (80 * random.nextExponential()));
  }

  private void send(Transaction transaction) {
    double fate = random.nextDouble();
    int copies = fate < LOST ? 0 : fate < LOST + DUPLICATED ? 2 : 1;
    for (int copy = 0; copy < copies; copy++) {
      arrivingAt(nowMs + random.nextInt(MAX_DELAY_MS + 1)).add(transaction);
    }
  }

  private List<Transaction> arrivingAt(long timeMs) {
    return underway.get((int) (timeMs % underway.size()));
  }

  private static final class Merchant {
    final int number;
    final String id;
    int batch = 1;
    String batchId = "B1";
    int batchSize;
    int position;

    Merchant(int number, int batchSize) {
      this.number = number;
      this.id = "M" + (1_000_000 + number);
      this.batchSize = batchSize;
    }

    void startBatch(int size) {
      batchId = "B" + ++batch;
      batchSize = size;
      position = 0;
    }
  }
}
