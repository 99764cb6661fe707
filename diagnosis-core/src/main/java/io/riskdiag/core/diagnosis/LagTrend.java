package io.riskdiag.core.diagnosis;

import io.riskdiag.core.Slides;
import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import java.util.ArrayList;
import java.util.List;

/** A merchant's lag at its recent slide ends. Where there is no point, the lag was 0. */
final class LagTrend {

  private record Point(long slideEnd, long lag) {}

  /** Oldest first, back to the end of the slide before the window. */
  private final List<Point> points;

  LagTrend() {
    this(new ArrayList<>());
  }

  private LagTrend(List<Point> points) {
    this.points = points;
  }

  void record(long now, long lag, Slides slides) {
    while (!points.isEmpty() && now - points.get(0).slideEnd > slides.windowMs()) {
      points.remove(0);
    }
    if (lag > 0) {
      points.add(new Point(now, lag));
    }
  }

  /** The lag one window before {@code now}. */
  long windowAgo(long now, Slides slides) {
    return !points.isEmpty() && points.get(0).slideEnd == now - slides.windowMs()
        ? points.get(0).lag
        : 0;
  }

  /** At how many of the window's slide ends the lag rose. */
  int rises(long now, Slides slides) {
    int rises = 0;
    Point previous = new Point(Slides.NEVER, 0);
    for (Point point : points) {
      long before = previous.slideEnd == point.slideEnd - slides.slideMs() ? previous.lag : 0;
      if (point.lag > before && slides.inWindow(point.slideEnd, now)) {
        rises++;
      }
      previous = point;
    }
    return rises;
  }

  void write(Encoder out) {
    out.all(
        points,
        (point, to) -> {
          to.time(point.slideEnd);
          to.whole(point.lag);
        });
  }

  static LagTrend read(Decoder in) {
    return new LagTrend(in.all(from -> new Point(from.time(), from.whole())));
  }
}
