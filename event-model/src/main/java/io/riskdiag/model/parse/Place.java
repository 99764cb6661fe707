package io.riskdiag.model.parse;

import com.fasterxml.jackson.core.io.SerializedString;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One place in a message, and what is to be read there and below it. */
final class Place {
  /** A key as a producer spells it, where it leads, and the key that last followed it. */
  static final class Key {
    /** Null if it is never guessed. */
    final @Nullable SerializedString name;

    /** Set if this is all that the key leads to, which is the usual case. */
    final @Nullable Value value;

    final @Nullable Place place;
    Key next = this;

    private Key(@Nullable String name, @Nullable Value value, @Nullable Place place) {
      // Only plain names are guessed: any other might have no UTF-8 form to compare with.
      this.name =
          name != null && name.chars().allMatch(c -> c < 128) ? new SerializedString(name) : null;
      this.value = value;
      this.place = place;
    }
  }

  /** All that take the value here. */
  final List<Value> values = new ArrayList<>();

  /** The fields that an object here holds under their own names, in any spelling. */
  final Map<Field, Value> fields = new EnumMap<>(Field.class);

  final Map<String, Place> below = new HashMap<>();
  final Key start = new Key(null, null, null);
  private final Map<String, Key> keys = new HashMap<>();

  Place at(List<String> steps) {
    Place place = this;
    for (String step : steps) {
      place = place.below.computeIfAbsent(step, any -> new Place());
    }
    return place;
  }

  boolean hasParts() {
    return !below.isEmpty() || !fields.isEmpty();
  }

  Key key(String name) {
    return keys.computeIfAbsent(name, this::newKey);
  }

  private Key newKey(String name) {
    Value own = fields.get(Field.named(name));
    Place place = name.equals(Mapping.EACH) ? null : below.get(name);
    if (own == null && place != null && place.values.size() == 1 && !place.hasParts()) {
      return new Key(name, place.values.get(0), null);
    }
    if (own == null || place == null) {
      return new Key(name, own, place);
    }
    if (!place.values.contains(own)) {
      place.values.add(own);
    }
    return new Key(name, null, place);
  }

  void forgetKeys() {
    keys.clear();
    start.next = start;
    below.values().forEach(Place::forgetKeys);
  }
}
