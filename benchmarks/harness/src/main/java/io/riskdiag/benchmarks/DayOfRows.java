package io.riskdiag.benchmarks;

import java.time.Instant;
import java.util.Properties;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Writes the output topics as a day of a large fleet would leave them, without running the job. The
 * diagnoses are whole only in the last slides; before those, one merchant in a thousand has them.
 */
final class DayOfRows implements AutoCloseable {
  private static final int SLIDES = 2880;
  private static final int BATCHES_A_DAY = 20;

  private final KafkaProducer<String, String> producer;
  private final AtomicReference<Exception> failure = new AtomicReference<>();
  private final Random random;
  private final int merchants;
  private long rows;

  DayOfRows(Broker broker, int merchants, long seed) {
    this.merchants = merchants;
    random = new Random(seed);
    for (String topic : new String[] {"diagnosis", "batches", "fleet", "decisions", "standings"}) {
      broker.createTopic("merchant_risk_" + topic);
    }
    Properties settings = broker.bulkSettings();
    producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
  }

  /** Returns the number of rows. */
  long write(int wholeSlides) {
    long lastMs = Load.slideEnd(System.currentTimeMillis()) - Load.SLIDE_MS;
    for (int ago = SLIDES - 1; ago >= 0; ago--) {
      Instant at = Instant.ofEpochMilli(lastMs - ago * Load.SLIDE_MS);
      String times =
          "\"windowStart\":\"" + at.minusMillis(Load.WINDOW_MS) + "\",\"windowEnd\":\"" + at + "\"";
      for (int merchant = 0; merchant < merchants; merchant += ago < wholeSlides ? 1 : 1000) {
        diagnosis(merchant, at, times);
      }
      for (int merchant = ago % (SLIDES / BATCHES_A_DAY);
          merchant < merchants;
          merchant += SLIDES / BATCHES_A_DAY) {
        report("M" + merchant, "B" + ago, at);
      }
      // Every merchant has two strikes and a decision in the day.
      for (int step = 0; step < 4; step++) {
        for (int merchant = ago + 20 * step - 60; merchant < merchants; merchant += SLIDES - 60) {
          if (merchant >= 0 && ago + 20 * step >= 60 && ago + 20 * step < SLIDES) {
            migration("M" + merchant, step, at);
          }
        }
      }
      send(
          "fleet",
          "fleet",
          at,
          "\"windowEnd\":\""
              + at
              + "\",\"merchants\":"
              + merchants
              + ",\"healthy\":"
              + (merchants - merchants / 100)
              + ",\"warning\":0,\"critical\":"
              + merchants / 100
              + ",\"affected\":0,\"judged\":0,\"stalled\":0,\"lossRate\":0.001,\"incident\":false,\"guard\":false");
    }
    return rows;
  }

  private void diagnosis(int merchant, Instant at, String times) {
    int missing = merchant % 100 == 0 ? 20 : 0;
    int received = 100 + random.nextInt(900);
    String findings =
        missing == 0
            ? ""
            : "{\"code\":\"GAP\",\"severity\":\"CRITICAL\",\"value\":20,\"ranges\":[{\"batchId\":\"B0\",\"from\":50,\"to\":69}],\"message\":\"20 expected offsets never arrived: B0 50-69\"}";
    send(
        "diagnosis",
        "M" + merchant,
        at,
        "\"merchantId\":\"M"
            + merchant
            + "\","
            + times
            + ",\"status\":\""
            + (missing == 0 ? "HEALTHY" : "CRITICAL")
            + "\",\"criticalStreak\":"
            + missing / 20
            + ",\"records\":"
            + received
            + ",\"duplicates\":0,\"failed\":2,\"late\":0,\"expected\":"
            + (received + missing)
            + ",\"received\":"
            + received
            + ",\"missing\":"
            + missing
            + ",\"inFlight\":0,\"overdue\":"
            + missing
            + ",\"lag\":0,\"batchId\":\"B0\",\"offsetWatermark\":"
            + received
            + ",\"committedOffset\":49,\"findings\":["
            + findings
            + "],\"latency\":{\"count\":"
            + received
            + ",\"meanMs\":"
            + 100 * random.nextDouble()
            + ",\"p50Ms\":50,\"p95Ms\":200,\"p99Ms\":230,\"maxMs\":230},\"features\":{\"lastIntervalMs\":"
            + random.nextInt(900)
            + ",\"recentAmounts\":{\"count\":5,\"mean\":"
            + 90 * random.nextDouble()
            + ",\"variance\":"
            + random.nextDouble()
            + "},\"channels\":{\"pos\":900,\"web\":70}}");
  }

  private void report(String merchant, String batch, Instant at) {
    boolean owed = random.nextInt(5) < 2;
    send(
        "batches",
        merchant,
        at,
        "\"merchantId\":\""
            + merchant
            + "\",\"batchId\":\""
            + batch
            + "\",\"reportedAt\":\""
            + at
            + "\",\"status\":\""
            + (owed ? "INCOMPLETE" : "COMPLETE")
            + "\",\"records\":500,\"duplicates\":0,\"missing\":"
            + (owed ? 1 : 0)
            + ",\"overrun\":0,\"lag\":0,\"lowestOffset\":0,\"highestOffset\":500,\"ranges\":["
            + (owed ? "{\"from\":7,\"to\":7}" : "")
            + "]");
  }

  private void migration(String merchant, int step, Instant at) {
    send(
        "standings",
        merchant,
        at,
        "\"merchantId\":\""
            + merchant
            + "\",\"updatedAt\":\""
            + at
            + "\",\"tier\":\""
            + (step == 3 ? "MEDIUM" : "LOW")
            + "\",\"floor\":\"LOW\",\"hold\":false,\"strikes\":"
            + (step < 2 ? step + 1 : 0));
    if (step >= 2) {
      send(
          "decisions",
          merchant,
          at,
          "\"decisionId\":\""
              + merchant
              + ":1\",\"merchantId\":\""
              + merchant
              + "\",\"status\":\""
              + (step == 3 ? "MIGRATED" : "PENDING")
              + "\",\"trigger\":\"ANOMALY\",\"fromTier\":\"LOW\",\"toTier\":\"MEDIUM\",\"decidedAt\":\""
              + at
              + "\",\"updatedAt\":\""
              + at
              + "\",\"causes\":[\"GAP\"],\"message\":\"3 strikes; now 20 expected offsets never arrived\"");
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback keeps the failure for close().
  private void send(String topic, String key, Instant at, String members) {
    rows++;
    producer.send(
        new ProducerRecord<>(
            "merchant_risk_" + topic,
            null,
            at.toEpochMilli(),
            key,
            "{\"schemaVersion\":1," + members + "}"),
        (position, error) -> failure.compareAndSet(null, error));
  }

  @Override
  public void close() {
    producer.close();
    if (failure.get() != null) {
      throw new IllegalStateException("could not write the rows", failure.get());
    }
  }
}
