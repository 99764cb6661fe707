package io.riskdiag.core.diagnosis;

import io.riskdiag.core.Slides;
import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.core.slide.ChannelCounts;
import io.riskdiag.core.slide.NewestTransactions;
import io.riskdiag.core.slide.SlideSummary;
import io.riskdiag.model.row.Diagnosis;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a merchant's recent transactions say about it: the newest ones, and the hour's channels. */
final class Activity {
  private static final long BUCKET_MS = Duration.ofMinutes(5).toMillis();
  private static final long HOUR_MS = Duration.ofHours(1).toMillis();

  private record Bucket(long startMs, ChannelCounts channels) {}

  private NewestTransactions newest;
  private long lastSlideEnd;

  /** Oldest first. */
  private final List<Bucket> buckets;

  Activity() {
    this(new NewestTransactions(), Slides.NEVER, new ArrayList<>());
  }

  private Activity(NewestTransactions newest, long lastSlideEnd, List<Bucket> buckets) {
    this.newest = newest;
    this.lastSlideEnd = lastSlideEnd;
    this.buckets = buckets;
  }

  boolean isEmpty() {
    return newest.isEmpty() && buckets.isEmpty();
  }

  void age(long now, Slides slides, long retentionMs) {
    if (!newest.isEmpty() && now - lastSlideEnd > retentionMs) {
      newest = new NewestTransactions();
    }
    while (!buckets.isEmpty() && bucketStart(now, slides) - buckets.get(0).startMs >= HOUR_MS) {
      buckets.remove(0);
    }
  }

  void add(long now, SlideSummary slide, Slides slides) {
    newest.merge(slide.newest());
    lastSlideEnd = now;
    if (slide.channels().isEmpty()) {
      return;
    }
    long startMs = bucketStart(now, slides);
    if (buckets.isEmpty() || buckets.get(buckets.size() - 1).startMs != startMs) {
      buckets.add(new Bucket(startMs, new ChannelCounts()));
    }
    buckets.get(buckets.size() - 1).channels.merge(slide.channels());
  }

  @Nullable String newestBatchId() {
    return newest.batchId();
  }

  Diagnosis.@Nullable Features features() {
    ChannelCounts hour = new ChannelCounts();
    for (Bucket bucket : buckets) {
      hour.merge(bucket.channels);
    }
    Long lastIntervalMs = newest.lastIntervalMs();
    Diagnosis.Amounts amounts = newest.amounts();
    if (lastIntervalMs == null && amounts == null && hour.isEmpty()) {
      return null;
    }
    return new Diagnosis.Features(lastIntervalMs, amounts, hour.isEmpty() ? null : hour.byName());
  }

  /** The slide end by which all of this is forgotten, if no transaction comes. */
  long emptyAt(Slides slides, long retentionMs) {
    return isEmpty() ? Slides.NOT_DUE : slides.endOf(lastSlideEnd + Math.max(retentionMs, HOUR_MS));
  }

  private static long bucketStart(long slideEnd, Slides slides) {
    return Math.floorDiv(slideEnd - slides.slideMs(), BUCKET_MS) * BUCKET_MS;
  }

  void write(Encoder out) {
    newest.write(out);
    out.time(lastSlideEnd);
    out.all(
        buckets,
        (bucket, to) -> {
          to.time(bucket.startMs);
          bucket.channels.write(to);
        });
  }

  static Activity read(Decoder in) {
    return new Activity(
        NewestTransactions.read(in),
        in.time(),
        in.all(from -> new Bucket(from.time(), ChannelCounts.read(from))));
  }
}
