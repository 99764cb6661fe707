package io.riskdiag.job.state;

import io.riskdiag.core.Slides;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.internal.InternalListState;
import org.apache.flink.streaming.api.operators.InternalTimerService;

/**
 * What waits for its slide's evaluation, and the timers that wake its merchant.
 *
 * <p>Items are appended, never read on arrival, to one list per merchant and <em>page</em> of
 * {@value #PAGE_SLIDES} slides. A timer takes all of one page that the clock has passed. A live job
 * thus has one timer per merchant and slide, while a replay or a file needs only one per page, and
 * never has more than a page of one merchant on the heap.
 *
 * <p>What belongs to slide end T has the timestamp T - 1.
 */
public final class Agenda {
  /** Part of the state format. */
  private static final int PAGE_SLIDES = 32;

  private static final Comparator<Packed> BY_SLIDE = Comparator.comparingLong(Packed::slideEnd);

  private final InternalListState<String, Long, Packed> pages;
  private final InternalTimerService<VoidNamespace> timers;
  private final Slides slides;

  public Agenda(
      InternalListState<String, Long, Packed> pages,
      InternalTimerService<VoidNamespace> timers,
      Slides slides) {
    this.pages = pages;
    this.timers = timers;
    this.slides = slides;
  }

  /** The first slide end of the page that holds this one. */
  public static long pageStart(long slideEnd, Slides slides) {
    return slideEnd - Math.floorMod(slideEnd, PAGE_SLIDES * slides.slideMs());
  }

  public static long pageEnd(long slideEnd, Slides slides) {
    return pageStart(slideEnd, slides) + (PAGE_SLIDES - 1) * slides.slideMs();
  }

  /** Keeps items of the current merchant. Their slides must be after {@code evaluatedThrough}. */
  public void add(List<Packed> items, long evaluatedThrough) throws Exception {
    items.sort(BY_SLIDE);
    for (int from = 0, to = 0; from < items.size(); from = to) {
      long page = pageStart(items.get(from).slideEnd(), slides);
      while (to < items.size() && items.get(to).slideEnd() <= pageEnd(page, slides)) {
        to++;
      }
      pages.setCurrentNamespace(page);
      pages.addAll(items.subList(from, to));
      // The earliest time that can be due in the page, so that its items share one timer.
      wakeAt(Math.max(page, evaluatedThrough + slides.slideMs()));
    }
  }

  /** Takes a page's items up to a slide end in it, in the order of their slides. */
  public Deque<Packed> takeThrough(long slideEnd) throws Exception {
    pages.setCurrentNamespace(pageStart(slideEnd, slides));
    Iterable<Packed> stored = pages.get();
    if (stored == null) {
      return new ArrayDeque<>(0);
    }
    List<Packed> due = new ArrayList<>();
    List<Packed> later = new ArrayList<>();
    for (Packed item : stored) {
      (item.slideEnd() <= slideEnd ? due : later).add(item);
    }
    if (later.isEmpty()) {
      pages.clear();
    } else {
      if (!due.isEmpty()) {
        pages.update(later);
      }
      wakeAt(Collections.min(later, BY_SLIDE).slideEnd());
    }
    due.sort(BY_SLIDE);
    return new ArrayDeque<>(due);
  }

  public void wakeAt(long slideEnd) {
    if (slideEnd != Slides.NOT_DUE) {
      timers.registerEventTimeTimer(VoidNamespace.INSTANCE, slideEnd - 1);
    }
  }
}
