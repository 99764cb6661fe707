package io.riskdiag.model.parse;

import io.riskdiag.model.row.DeadLetter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Reads a message where a {@link Mapping} says, and presents each of its rows as a plain message.
 */
final class Translator {
  static final int MAX_ROWS = 10_000;
  private static final List<String> TYPES = Field.TYPE.choices();

  enum Outcome {
    /** The values are those of an event. */
    READY,
    /** The mapping leaves the row out. */
    IGNORED,
    /** The row lacks a value by which the mapping chooses. */
    UNLIKE
  }

  /** A value of the message, and whether each row has its own. */
  private record Slot(Value value, String pointer, boolean inRow) {}

  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Source(
      Field field,
      String name,
      int[] slots,
      @Nullable Map<String, String> table,
      @Nullable String fallback) {}

  private record Filter(int slot, Set<String> wanted) {}

  private final Place root = new Place();
  private final Message message = new Message(root, this::endRow);
  private final List<Slot> slots = new ArrayList<>();
  private final List<Source> sources = new ArrayList<>();
  private final List<Filter> filters = new ArrayList<>();
  private final List<Value[]> rows = new ArrayList<>();
  private final Value[] envelope;
  private final Value plainType;

  Translator(Mapping mapping) {

    Place record = root.at(Mapping.steps(mapping.record));
    for (Field field : Field.values()) {
      List<String> pointers = mapping.pointers.get(field);
      int[] from;
      if (pointers == null) {
        from = new int[] {slot(field, mapping.record)};
        record.fields.put(field, slots.get(from[0]).value);
      } else {
        from = pointers.stream().mapToInt(pointer -> slotAt(field, pointer)).toArray();
      }
      String where =
          pointers != null
              ? " (" + String.join(", ", pointers) + ")"
              : mapping.record.isEmpty() ? "" : " (in " + mapping.record + ")";
      sources.add(
          new Source(
              field,
              field.jsonName + where,
              from,
              mapping.values.get(field),
              mapping.defaults.get(field)));
    }
    mapping.only.forEach(
        (pointer, wanted) -> filters.add(new Filter(slotAt(Field.TYPE, pointer), wanted)));
    plainType = slots.get(slotAt(Field.TYPE, "/type")).value;
    envelope = slots.stream().map(Slot::value).toArray(Value[]::new);
  }

  private int slot(Field field, String pointer) {
    slots.add(new Slot(new Value(field), pointer, Mapping.steps(pointer).contains(Mapping.EACH)));
    return slots.size() - 1;
  }

  private int slotAt(Field field, String pointer) {
    int slot = slot(field, pointer);
    root.at(Mapping.steps(pointer)).values.add(slots.get(slot).value);
    return slot;
  }

  /** Returns false for a message of nothing but white space. */
  boolean read(byte[] bytes, int from, int length) throws BadMessage {
    rows.clear();
    for (Value value : envelope) {
      value.clear();
    }
    return message.read(bytes, from, length);
  }

  /** What lies around the rows may come after them, so they wait for the end of the message. */
  private void endRow() throws BadMessage {
    if (rows.size() == MAX_ROWS) {
      throw new BadMessage(
          DeadLetter.Reason.TOO_LARGE, "the message has more than " + MAX_ROWS + " rows");
    }
    Value[] row = envelope.clone();
    for (int i = 0; i < row.length; i++) {
      if (slots.get(i).inRow) {
        row[i] = row[i].takeCopy();
      }
    }
    rows.add(row);
  }

  /**
   * A message with no row counts as one, so that it is ignored or rejected, and never just lost.
   */
  int rowCount() {
    return Math.max(1, rows.size());
  }

  /** Whether the message says at its top that it is one of riskdiag's own events. */
  boolean hasPlainType() {
    return TYPES.contains(plainType.label());
  }

  /** Fills the values of a plain message, which are in the order of the fields. */
  Outcome load(int index, Value[] into) {
    Value[] row = rows.isEmpty() ? envelope : rows.get(index);
    for (Filter filter : filters) {
      String found = row[filter.slot].label();
      if (!filter.wanted.contains(found)) {
        return found.isEmpty() ? Outcome.UNLIKE : Outcome.IGNORED;
      }
    }
    for (Source source : sources) {
      Value value = into[source.field.ordinal()];
      value.become(row[source.slots[0]], source.name);
      if (source.slots.length > 1) {
        join(source, row, value);
      }
      String text = value.isPresent() ? translated(source, value) : source.fallback;
      if (text != null) {
        if (source.field == Field.TYPE && text.equals(Mapping.IGNORE)) {
          return Outcome.IGNORED;
        }
        value.becomeText(text);
      }
    }
    return Outcome.READY;
  }

  private static @Nullable String translated(Source source, Value value) {
    if (source.table == null || value.label().isEmpty()) {
      return null;
    }
    String ours = source.table.get(value.label());
    return ours != null ? ours : source.table.get(Mapping.EACH);
  }

  /** With "|" between the parts, and escaped within them, so that no two ids become one. */
  private void join(Source source, Value[] row, Value into) {
    StringJoiner id = new StringJoiner("|");
    for (int slot : source.slots) {
      try {
        id.add(row[slot].id(EventParser.MAX_ID).replace("\\", "\\\\").replace("|", "\\|"));
      } catch (BadMessage e) {
        // Only an event that needs the id is rejected for it.
        into.become(
            row[slot], source.field.jsonName + " (its part " + slots.get(slot).pointer + ")");
        return;
      }
    }
    into.becomeText(id.toString());
  }
}
