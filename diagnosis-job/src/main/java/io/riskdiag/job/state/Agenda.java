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
  private final long slideMs;

  public Agenda(
      InternalListState<String, Long, Packed> pages,
      InternalTimerService<VoidNamespace> timers,
      long slideMs) {
    this.pages = pages;
    this.timers = timers;
    this.slideMs = slideMs;
  }

  /** The first slide end of the page that holds this one. */
  public long pageStart(long slideEnd) {
    return slideEnd - Math.floorMod(slideEnd, PAGE_SLIDES * slideMs);
  }

  public long pageEnd(long slideEnd) {
    return pageStart(slideEnd) + (PAGE_SLIDES - 1) * slideMs;
  }

  /** Keeps an item of the current merchant. Its slide must be after {@code evaluatedThrough}. */
  public void add(Packed item, long evaluatedThrough) throws Exception {
    long page = pageStart(item.slideEnd());
    pages.setCurrentNamespace(page);
    pages.add(item);
    // The earliest time that can be due in the page, so that its items share one timer.
    wakeAt(Math.max(page, evaluatedThrough + slideMs));
  }

  /** Takes a page's items up to a slide end in it, in the order of their slides. */
  public Deque<Packed> takeThrough(long slideEnd) throws Exception {
    pages.setCurrentNamespace(pageStart(slideEnd));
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
