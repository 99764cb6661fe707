package io.riskdiag.core.rules;

import io.riskdiag.core.Slides;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.model.RuleChange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The job's settings and the changes to them, over time. A change replaces the one before it for
 * its merchant, or for the fleet. A merchant's lies on top of the fleet's, and that on top of the
 * settings.
 */
public final class RuleBook {
  /** No merchant has this id. */
  private static final String FLEET = "";

  /** A change, with the rules that it last gave and the fleet's change that it then lay on. */
  private static final class Page {
    final RuleChange change;
    @Nullable Page below;
    @Nullable Rules rules;

    Page(RuleChange change) {
      this.change = change;
    }
  }

  private final Settings settings;
  private final Slides slides;
  private final Rules unchanged;

  /** By merchant, then by the first slide end that a change applies to. */
  private final Map<String, NavigableMap<Long, Page>> timelines = new HashMap<>();

  public RuleBook(Settings settings) {
    this.settings = settings;
    slides = settings.slides();
    unchanged = Rules.from(settings, null);
  }

  /**
   * Takes a valid change. Of two that begin at one slide end the later wins, and then the later
   * added.
   *
   * @return the change as it applies: no earlier than the slide after {@code evaluatedThrough}
   */
  public RuleChange add(RuleChange given, long evaluatedThrough) {
    RuleChange change =
        given.effectiveAt(Math.max(given.effectiveAt().toEpochMilli(), evaluatedThrough + 1));
    timelines
        .computeIfAbsent(
            Objects.requireNonNullElse(change.merchantId(), FLEET), id -> new TreeMap<>())
        .merge(
            slides.atOrAfter(change.effectiveAt().toEpochMilli()),
            new Page(change),
            (old, fresh) -> old.change.effectiveAt().isAfter(change.effectiveAt()) ? old : fresh);
    return change;
  }

  /**
   * @param merchantId null for the fleet
   */
  public Rules at(@Nullable String merchantId, long slideEnd) {
    if (timelines.isEmpty()) {
      return unchanged;
    }
    Page fleet = pageAt(FLEET, slideEnd);
    Page own = merchantId == null ? null : pageAt(merchantId, slideEnd);
    Page top = own == null ? fleet : own;
    if (top == null) {
      return unchanged;
    }
    if (top.rules == null || top.below != fleet) {
      Map<String, String> changes =
          new HashMap<>(fleet == null ? Map.of() : fleet.change.settings());
      changes.putAll(top.change.settings());
      top.below = fleet;
      top.rules = Rules.from(settings.with(changes), top.change.version());
    }
    return top.rules;
  }

  /**
   * The first slide end after this one at which the merchant's rules change, or {@link
   * Slides#NOT_DUE}.
   */
  public long nextChange(String merchantId, long slideEnd) {
    long next = Slides.NOT_DUE;
    for (String owner : List.of(FLEET, merchantId)) {
      NavigableMap<Long, Page> timeline = timelines.get(owner);
      next =
          Math.min(
              next,
              timeline == null
                  ? next
                  : Objects.requireNonNullElse(timeline.higherKey(slideEnd), next));
    }
    return next;
  }

  /** Forgets the changes that were replaced by this slide end, and returns the others. */
  public List<RuleChange> keepFrom(long slideEnd) {
    List<RuleChange> kept = new ArrayList<>();
    for (NavigableMap<Long, Page> timeline : timelines.values()) {
      timeline
          .headMap(Objects.requireNonNullElse(timeline.floorKey(slideEnd), Long.MIN_VALUE))
          .clear();
      timeline.values().forEach(page -> kept.add(page.change));
    }
    return kept;
  }

  private @Nullable Page pageAt(String owner, long slideEnd) {
    NavigableMap<Long, Page> timeline = timelines.get(owner);
    Map.Entry<Long, Page> entry = timeline == null ? null : timeline.floorEntry(slideEnd);
    return entry == null ? null : entry.getValue();
  }
}
