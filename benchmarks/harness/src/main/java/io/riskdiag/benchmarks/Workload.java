package io.riskdiag.benchmarks;

import java.time.Instant;
import java.util.Locale;

/** The kinds of input. Each differs from evenly spread, consecutive offsets as its name says. */
enum Workload {
  DENSE(2_000, 200_000, 100),
  SKEWED(50_000, 300_000, 100 / 3.0),
  SPARSE(200_000, 20_000, 20),
  /** Dense traffic at the length of the shapes below, as their yardstick. */
  PLAIN(2_000, 200_000, 40),
  HOT_MERCHANT(2_000, 200_000, 40),
  EVERY_SECOND_OFFSET(2_000, 200_000, 40),
  RANDOM_OFFSETS(2_000, 200_000, 40),
  BATCH_PER_RECORD(2_000, 200_000, 20),
  ROUND_ROBIN(2_000, 200_000, 40),
  SNAKE_CASE_ISO(2_000, 200_000, 40),
  /** In an envelope like Debezium's, under other names. */
  MAPPED(2_000, 200_000, 40),
  /** Plain traffic, read from Pulsar. */
  PULSAR(2_000, 200_000, 40),
  MILLION_MERCHANTS(1_000_000, 100_000, 10),
  TEN_GIGABYTES(2_000, 200_000, 350),
  /** Every merchant has an event in every slide, so each holds a full window. */
  BUSY_FLEET(100_000, 100_000, 20),
  DAY(500, 5_000, 2_880);

  private static final long START_MS = Instant.parse("2026-03-01T00:00:00Z").toEpochMilli();

  private final int merchants;
  private final int eventsPerSlide;
  private final double slides;

  Workload(int merchants, int eventsPerSlide, double slides) {
    this.merchants = merchants;
    this.eventsPerSlide = eventsPerSlide;
    this.slides = slides;
  }

  /** The scale stretches time, except for the million merchants, where it multiplies them. */
  Load load(long seed, double scale) {
    double fleet = this == MILLION_MERCHANTS ? scale : 1;
    return new Load(
        this,
        seed,
        (int) Math.ceil(merchants * fleet),
        (int) Math.ceil(eventsPerSlide * fleet),
        START_MS,
        Math.round(slides * Load.SLIDE_MS * scale / fleet));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
