package io.riskdiag.console.model;

import io.riskdiag.model.row.Diagnosis;
import io.riskdiag.model.row.Severity;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One merchant's diagnoses over time, in a bounded number of points. When it is full, each two
 * neighbours give way to the worse of them, so that trouble never vanishes from a chart.
 */
final class Trend {
  /**
   * @param p95Ms absent if no record had a latency
   */
  record Point(Instant at, Severity status, long expected, long received, @Nullable Long p95Ms) {}

  private static final int WIDTH = 5;

  /**
   * For each point, in time order: epoch seconds (unsigned), status, expected, received, latency.
   */
  private int[] cells = new int[0];

  private int size;

  /** Diagnoses may come in any order, and more than once. */
  void add(Diagnosis diagnosis, int capacity, Duration reach) {
    long second = diagnosis.windowEnd().getEpochSecond();
    while (size > 0 && second - second(0) > reach.toSeconds()) {
      System.arraycopy(cells, WIDTH, cells, 0, --size * WIDTH);
    }
    while (size >= capacity) {
      thin();
    }
    int at = size;
    while (at > 0 && second(at - 1) > second) {
      at--;
    }
    if (at > 0 && second(at - 1) == second) {
      at--;
    } else {
      if (cells.length == size * WIDTH || cells.length > 2 * capacity * WIDTH) {
        cells = Arrays.copyOf(cells, Math.min(capacity, size + size / 2 + 2) * WIDTH);
      }
      System.arraycopy(cells, at * WIDTH, cells, (at + 1) * WIDTH, (size++ - at) * WIDTH);
    }
    int[] point = {
      (int) second,
      diagnosis.status().ordinal(),
      capped(diagnosis.counts().expected()),
      capped(diagnosis.counts().received()),
      diagnosis.latency() == null ? -1 : (int) Math.ceil(diagnosis.latency().p95Ms())
    };
    System.arraycopy(point, 0, cells, at * WIDTH, WIDTH);
  }

  /** Drops a quarter of the points: where they lie closest, which evens out their spacing. */
  private void thin() {
    long[] steps =
        IntStream.range(1, size).mapToLong(i -> second(i) - second(i - 1)).sorted().toArray();
    long close = steps[steps.length / 2];
    int kept = 0;
    for (int i = 0, left = Math.max(1, size / 4); i < size; i++) {
      int keep = i;
      if (left > 0 && i + 1 < size && second(i + 1) - second(i) <= close) {
        keep = cells[i * WIDTH + 1] > cells[(i + 1) * WIDTH + 1] ? i : i + 1;
        i++;
        left--;
      }
      System.arraycopy(cells, keep * WIDTH, cells, kept++ * WIDTH, WIDTH);
    }
    size = kept;
  }

  List<Point> points() {
    return IntStream.range(0, size)
        .mapToObj(
            i ->
                new Point(
                    Instant.ofEpochSecond(second(i)),
                    Severity.values()[cells[i * WIDTH + 1]],
                    cells[i * WIDTH + 2],
                    cells[i * WIDTH + 3],
                    cells[i * WIDTH + 4] < 0 ? null : Long.valueOf(cells[i * WIDTH + 4])))
        .toList();
  }

  private long second(int point) {
    return Integer.toUnsignedLong(cells[point * WIDTH]);
  }

  private static int capped(long count) {
    return (int) Math.min(count, Integer.MAX_VALUE);
  }
}
