package io.riskdiag.core.settings;

import io.riskdiag.core.Rate;
import io.riskdiag.core.Slides;
import io.riskdiag.core.Words;
import io.riskdiag.model.parse.Mapping;
import io.riskdiag.model.row.RowKind;
import java.io.Serializable;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** A valid set of riskdiag's own settings. */
public final class Settings implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int MAX_SLIDES = 10_000;

  /** What the user gave, by key. */
  private final TreeMap<String, String> given;

  private Settings(Map<String, String> given) {
    this.given = new TreeMap<>(given);
  }

  /**
   * @throws SettingException if a key is unknown or a value invalid
   */
  public static Settings of(Map<String, String> given) {
    Set<String> known = keys();
    for (String key : given.keySet()) {
      if (!known.contains(key) && !Family.claims(key)) {
        throw unknown(key, known);
      }
    }
    Settings settings = new Settings(given);
    Keys.all().forEach(settings::get);
    settings.checkTimes();
    settings.checkTopics();
    settings.mapping();
    for (Family family : Family.values()) {
      settings.all(family).keySet().forEach(family::check);
    }
    return settings;
  }

  public static Set<String> keys() {
    return Keys.all().stream()
        .map(Setting::key)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** The refusal of a key, naming the nearest known one. A key may also lack its first words. */
  public static SettingException unknown(String key, Collection<String> known) {
    String typed = key.toLowerCase(Locale.ROOT);
    String nearest =
        Collections.min(
            known,
            Comparator.comparingInt(
                name ->
                    name.endsWith("." + typed)
                        ? 1
                        : LevenshteinDistance.getDefaultInstance().apply(typed, name)));
    return new SettingException("unknown setting " + key + "; the nearest is " + nearest);
  }

  public <T> T get(Setting<T> setting) {
    return setting.parse(given.getOrDefault(setting.key(), setting.defaultText()));
  }

  /** The settings of a family, by what follows its prefix. */
  public SortedMap<String, String> all(Family family) {
    SortedMap<String, String> members = new TreeMap<>();
    given.forEach(
        (key, value) -> {
          if (family.has(key)) {
            members.put(key.substring(family.prefix().length()), value);
          }
        });
    return members;
  }

  /** What the user gave, without client properties, which can be secret. */
  public SortedMap<String, String> withoutSecrets() {
    SortedMap<String, String> shown = new TreeMap<>(given);
    shown.keySet().removeIf(Family::isSecret);
    return shown;
  }

  /** These settings with some replaced. */
  public Settings with(Map<String, String> changes) {
    Map<String, String> changed = new HashMap<>(given);
    changed.putAll(changes);
    return of(changed);
  }

  public Mapping mapping() {
    try {
      return new Mapping(
          get(Keys.INPUT_RECORD),
          all(Family.FIELDS),
          all(Family.DEFAULTS),
          all(Family.VALUES),
          all(Family.ONLY));
    } catch (IllegalArgumentException e) {
      throw new SettingException(String.valueOf(e.getMessage()));
    }
  }

  public long millis(Setting<Duration> setting) {
    return get(setting).toMillis();
  }

  public Rate rate(Setting<Long> minCount, Setting<Double> ratio) {
    return new Rate(get(minCount), get(ratio));
  }

  public Slides slides() {
    return new Slides(millis(Keys.WINDOW_SLIDE), millis(Keys.WINDOW_SIZE), millis(Keys.GRACE));
  }

  private void checkTimes() {
    Slides slides = slides();
    String slide = "window.slide (" + Words.duration(slides.slideMs()) + ")";
    for (Setting<Duration> span : List.of(Keys.WINDOW_SIZE, Keys.GRACE)) {
      require(span, millis(span) % slides.slideMs() == 0, "a multiple of " + slide);
      require(
          span,
          millis(span) / slides.slideMs() <= MAX_SLIDES,
          "at most " + MAX_SLIDES + " times " + slide);
    }
    long reachMs = slides.windowMs() + slides.graceMs();
    for (Setting<Duration> retention : List.of(Keys.OFFSETS_RETENTION, Keys.STATE_RETENTION)) {
      require(
          retention,
          millis(retention) >= reachMs,
          "at least window.size + offsets.grace (" + Words.duration(reachMs) + ")");
    }
    require(Keys.SESSION_GAP, millis(Keys.SESSION_GAP) >= slides.slideMs(), "at least " + slide);
  }

  private void require(Setting<Duration> setting, boolean holds, String wanted) {
    if (!holds) {
      throw new SettingException(
          setting.key() + " must be " + wanted + ", but is " + Words.duration(millis(setting)));
    }
  }

  /**
   * Output read as input would come back as dead letters without end; mixed rows cannot be read.
   */
  private void checkTopics() {
    Map<String, String> keyByTopic = new HashMap<>();
    boolean onKafka = get(Keys.SOURCE_TYPE) == SourceType.KAFKA;
    if (onKafka && get(Keys.SOURCE_TOPICS).stream().anyMatch(topic -> topic.contains("/"))) {
      throw new SettingException(
          Keys.SOURCE_TOPICS.key() + " names a Pulsar topic, but source.type is kafka");
    }
    if (onKafka && get(Keys.SOURCE_SERVERS).isEmpty()) {
      get(Keys.SOURCE_TOPICS).forEach(topic -> keyByTopic.put(topic, Keys.SOURCE_TOPICS.key()));
    }
    for (Setting<String> topic :
        Stream.concat(Arrays.stream(RowKind.values()).map(Keys::topic), Stream.of(Keys.RULES_TOPIC))
            .toList()) {
      String other = keyByTopic.put(get(topic), topic.key());
      if (other != null) {
        throw new SettingException(
            topic.key() + " and " + other + " must differ, but both are " + get(topic));
      }
    }
  }
}
