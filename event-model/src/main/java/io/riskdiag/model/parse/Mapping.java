package io.riskdiag.model.parse;

import com.fasterxml.jackson.core.JsonPointer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Where other people's JSON keeps the fields of an event, and how it spells their values. */
public final class Mapping {
  public static final Mapping NONE = new Mapping("", Map.of(), Map.of(), Map.of(), Map.of());

  /** In a pointer, each element of an array. In a table of values, every other value. */
  static final String EACH = "*";

  /** What a type is mapped to if its messages are of no interest. */
  static final String IGNORE = "IGNORE";

  final String record;
  final Map<Field, List<String>> pointers = new EnumMap<>(Field.class);
  final Map<Field, String> defaults = new EnumMap<>(Field.class);
  final Map<Field, Map<String, String>> values = new EnumMap<>(Field.class);
  final Map<String, Set<String>> only = new TreeMap<>();
  private @Nullable String rows;

  /**
   * Each map holds the settings of one family, by what follows its prefix.
   *
   * @throws IllegalArgumentException naming the setting that is wrong
   */
  public Mapping(
      String record,
      Map<String, String> fields,
      Map<String, String> defaults,
      Map<String, String> values,
      Map<String, String> only) {
    this.record = record.isEmpty() ? "" : pointer("input.record", record);
    fields.forEach(
        (name, text) -> {
          String key = "input.fields." + name;
          Field field = field(key, name);
          List<String> parts = split(text).stream().map(part -> pointer(key, part)).toList();
          require(
              parts.size() == 1 || field == Field.BATCH_ID || field == Field.MERCHANT_ID,
              key,
              "must be one pointer: only merchantId and batchId can have parts");
          require(pointers.put(field, parts) == null, key, "is set twice");
        });
    defaults.forEach(
        (name, text) ->
            this.defaults.put(
                field("input.defaults." + name, name),
                target("input.defaults." + name, name, text)));
    values.forEach(
        (rest, text) -> {
          String key = "input.values." + rest;
          String[] parts = rest.split("\\.", 2);
          Field field = field(key, parts[0]);
          require(
              parts.length == 2 && (field == Field.CHANNEL || !field.choices().isEmpty()),
              key,
              "must name type, status, channel, action, toTier or outcome, and then a value");
          require(
              this.values
                      .computeIfAbsent(field, any -> new TreeMap<>(String.CASE_INSENSITIVE_ORDER))
                      .put(parts[1], target(key, parts[0], text))
                  == null,
              key,
              "is set twice");
        });
    // Our own spellings stay what they are, even beside a *.
    this.values.forEach(
        (field, table) -> field.choices().forEach(choice -> table.putIfAbsent(choice, choice)));
    only.forEach(
        (at, text) -> {
          Set<String> wanted = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
          wanted.addAll(split(text));
          this.only.put(pointer("input.only." + at, at), wanted);
        });
  }

  boolean isNone() {
    return record.isEmpty()
        && pointers.isEmpty()
        && defaults.isEmpty()
        && values.isEmpty()
        && only.isEmpty();
  }

  /** The array whose elements are events of their own, if there is one. */
  public @Nullable JsonPointer rows() {
    return rows == null ? null : JsonPointer.compile(rows);
  }

  static List<String> steps(String pointer) {
    List<String> steps = new ArrayList<>();
    for (JsonPointer rest = JsonPointer.compile(pointer); !rest.matches(); rest = rest.tail()) {
      steps.add(rest.getMatchingProperty());
    }
    return steps;
  }

  private String pointer(String key, String text) {
    require(
        text.startsWith("/"),
        key,
        "needs a JSON Pointer such as /data/mch_id, but has \"" + text + "\"");
    int each = (text + "/").indexOf("/*/");
    if (each >= 0) {
      String array = text.substring(0, each);
      require(
          each > 0
              && Collections.frequency(steps(text), EACH) == 1
              && (rows == null || rows.equals(array)),
          key,
          "can use * only for the one array of rows within the message");
      rows = array;
    }
    return text;
  }

  private static Field field(String key, String name) {
    Field field = Field.named(name);
    if (field == null) {
      throw new IllegalArgumentException(
          key
              + " names no field; they are "
              + Arrays.stream(Field.values())
                  .map(known -> known.jsonName)
                  .collect(Collectors.joining(", ")));
    }
    return field;
  }

  private static String target(String key, String name, String text) {
    Field field = field(key, name);
    if (field.choices().isEmpty()) {
      require(!text.isBlank(), key, "is empty");
      return text.strip();
    }
    List<String> choices = new ArrayList<>(field.choices());
    if (field == Field.TYPE) {
      choices.add(IGNORE);
    }
    String choice = text.strip().toUpperCase(Locale.ROOT);
    require(
        choices.contains(choice),
        key,
        "must be one of " + String.join(", ", choices) + ", but is \"" + text + "\"");
    return choice;
  }

  private static List<String> split(String text) {
    return Arrays.stream(text.split(",", -1)).map(String::strip).toList();
  }

  private static void require(boolean holds, String key, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(key + " " + otherwise);
    }
  }
}
