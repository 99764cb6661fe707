package io.riskdiag.core.diagnosis;

import io.riskdiag.core.Slides;
import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.core.ledger.LedgerChange;
import io.riskdiag.core.slide.Latencies;
import java.util.List;

/** The counts of the slides in a merchant's window that had a diagnosable event. */
final class Window {

  /** One slide's counts, or the sum of several. */
  record Totals(
      long slideEnd,
      long records,
      long failed,
      long late,
      LedgerChange change,
      Latencies latencies) {

    long received() {
      return records - change.duplicates();
    }

    private void write(Encoder out) {
      out.time(slideEnd);
      out.whole(records);
      out.whole(failed);
      out.whole(late);
      change.write(out);
      latencies.write(out);
    }

    private static Totals read(Decoder in) {
      return new Totals(
          in.time(), in.whole(), in.whole(), in.whole(), LedgerChange.read(in), Latencies.read(in));
    }
  }

  /** Oldest first. */
  private final List<Totals> slides;

  Window(List<Totals> slides) {
    this.slides = slides;
  }

  boolean isEmpty() {
    return slides.isEmpty();
  }

  void moveTo(long now, Slides time) {
    while (!slides.isEmpty() && !time.inWindow(slides.get(0).slideEnd, now)) {
      slides.remove(0);
    }
  }

  void add(Totals slide) {
    slides.add(slide);
  }

  long receivedAt(long slideEnd) {
    Totals newest = slides.get(slides.size() - 1);
    return newest.slideEnd == slideEnd ? newest.received() : 0;
  }

  Totals sum() {
    if (slides.size() == 1) {
      return slides.get(0);
    }
    long records = 0;
    long failed = 0;
    long late = 0;
    LedgerChange change = LedgerChange.NONE;
    Latencies latencies = new Latencies();
    for (Totals slide : slides) {
      records += slide.records;
      failed += slide.failed;
      late += slide.late;
      change = change.plus(slide.change);
      latencies.merge(slide.latencies);
    }
    return new Totals(Slides.NEVER, records, failed, late, change, latencies);
  }

  void write(Encoder out) {
    out.all(slides, Totals::write);
  }

  static Window read(Decoder in) {
    return new Window(in.all(Totals::read));
  }
}
