package io.riskdiag.core.diagnosis;

import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.core.slide.SlideSummary;
import io.riskdiag.model.row.Session;
import java.time.Instant;

/** An activity session that has not been written yet. */
record OpenSession(long firstMs, long lastMs, long records, long duplicates, long failed) {

  /** One slide's transactions, which are one session because the gap is at least a slide. */
  static OpenSession of(SlideSummary slide, long duplicates) {
    return new OpenSession(
        slide.firstTransactionMs(),
        slide.newest().timestampMs(),
        slide.records(),
        duplicates,
        slide.failed());
  }

  OpenSession join(OpenSession other) {
    return new OpenSession(
        Math.min(firstMs, other.firstMs),
        Math.max(lastMs, other.lastMs),
        records + other.records,
        duplicates + other.duplicates,
        failed + other.failed);
  }

  boolean isOverAt(long timeMs, long gapMs) {
    return timeMs - lastMs >= gapMs;
  }

  Session row(String merchantId, boolean closed) {
    return new Session(
        merchantId,
        Instant.ofEpochMilli(firstMs),
        Instant.ofEpochMilli(lastMs),
        records,
        duplicates,
        failed,
        closed);
  }

  void write(Encoder out) {
    out.time(firstMs);
    out.time(lastMs);
    out.whole(records);
    out.whole(duplicates);
    out.whole(failed);
  }

  static OpenSession read(Decoder in) {
    return new OpenSession(in.time(), in.time(), in.whole(), in.whole(), in.whole());
  }
}
