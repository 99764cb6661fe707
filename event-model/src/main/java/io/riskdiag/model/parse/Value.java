package io.riskdiag.model.parse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.riskdiag.model.Event;
import io.riskdiag.model.row.DeadLetter;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One field's value as the producer wrote it, and its readings. Reused from message to message. */
final class Value {
  /** Beyond these a number is no id, offset or time, and arithmetic on it could take minutes. */
  private static final int MAX_DIGITS = 300;

  private static final int MAX_SCALE = 400;
  private static final int SHOWN_CHARACTERS = 60;
  private static final String NOT_SCALAR = "must be a string or a number, but is ";

  private enum Kind {
    ABSENT,
    STRING,
    WHOLE,
    REAL,
    DIGITS,
    BOOLEAN,
    UNUSABLE
  }

  private final Field field;
  private final @Nullable RecentTexts labels;

  /** What messages call the field. */
  private String name;

  private Kind kind = Kind.ABSENT;
  private long whole;
  private double real;

  /** A string; the digits of a long or fractional number; or why the value is unusable. */
  private String text = "";

  Value(Field field) {
    this(field, field.isLabel() ? new RecentTexts() : null);
  }

  private Value(Field field, @Nullable RecentTexts labels) {
    this.field = field;
    this.labels = labels;
    name = field.jsonName;
  }

  void become(Value other, String newName) {
    name = newName;
    kind = other.kind;
    whole = other.whole;
    real = other.real;
    text = other.text;
  }

  void forgetName() {
    name = field.jsonName;
  }

  void becomeText(String newText) {
    kind = Kind.STRING;
    text = newText;
  }

  /** Leaves this one absent. */
  Value takeCopy() {
    Value copy = new Value(field, null);
    copy.become(this, name);
    clear();
    return copy;
  }

  /** The value as a mapping looks it up; empty if there is none to look up. */
  String label() {
    return kind == Kind.ABSENT || kind == Kind.UNUSABLE ? "" : written();
  }

  void clear() {
    kind = Kind.ABSENT;
  }

  boolean isPresent() {
    return kind != Kind.ABSENT;
  }

  /** Takes the value at the parser's current token. */
  void read(JsonParser json, JsonToken token) throws IOException {
    if (kind != Kind.ABSENT) {
      readAgain(json, token);
    } else if (token == JsonToken.VALUE_STRING) {
      text =
          labels == null
              ? json.getText()
              : labels.of(json.getTextCharacters(), json.getTextOffset(), json.getTextLength());
      text = field.isProse() && !trim(text).isEmpty() ? text : trim(text);
      kind = text.isEmpty() ? Kind.ABSENT : Kind.STRING;
    } else if (token == JsonToken.VALUE_NUMBER_INT && json.getTextLength() < 19) {
      whole = json.getLongValue();
      kind = Kind.WHOLE;
    } else if (token == JsonToken.VALUE_NUMBER_FLOAT && field.isMeasure()) {
      real = json.getDoubleValue();
      kind = Kind.REAL;
    } else if (token.isNumeric()) {
      text = json.getText();
      kind = Kind.DIGITS;
    } else if (token.isBoolean()) {
      text = json.getText();
      kind = Kind.BOOLEAN;
    } else if (token != JsonToken.VALUE_NULL) {
      text = NOT_SCALAR + (token == JsonToken.START_ARRAY ? "an array" : "an object");
      kind = Kind.UNUSABLE;
      json.skipChildren();
    }
  }

  /** A field may be given twice, in any spellings, as long as the values agree. */
  private void readAgain(JsonParser json, JsonToken token) throws IOException {
    Value second = new Value(field, null);
    second.read(json, token);
    if (second.isPresent() && kind != Kind.UNUSABLE && !second.written().equals(written())) {
      text = "is given twice with different values, " + shown() + " and " + second.shown();
      kind = Kind.UNUSABLE;
    }
  }

  /** An id or a name, without the spaces around it. A number gives its plain digits. */
  String id(int maxCharacters) throws BadMessage {
    String id =
        switch (usable()) {
          case STRING -> text;
          case WHOLE -> Long.toString(whole);
          default -> decimal("text or a number").stripTrailingZeros().toPlainString();
        };
    if (id.length() > maxCharacters && id.codePointCount(0, id.length()) > maxCharacters) {
      throw invalid("is longer than " + maxCharacters + " characters");
    }
    return wellFormed(id);
  }

  /** Free text, which is cut rather than rejected when it is long. */
  String prose(int maxCharacters) throws BadMessage {
    usable();
    return cut(wellFormed(written()), maxCharacters);
  }

  long offset() throws BadMessage {
    if (kind == Kind.WHOLE && whole >= 0 && whole <= Event.MAX_OFFSET) {
      return whole;
    }
    String wanted = "a whole number from 0 to 2^53 - 1";
    BigDecimal number = decimal(wanted);
    if (number.signum() < 0
        || number.compareTo(BigDecimal.valueOf(Event.MAX_OFFSET)) > 0
        || number.stripTrailingZeros().scale() > 0) {
      throw mustBe(wanted);
    }
    return number.longValue();
  }

  /** A number from {@code min} to {@code max}, which {@code wanted} puts in words. */
  double number(double min, double max, String wanted) throws BadMessage {
    double number =
        kind == Kind.REAL
            ? real
            : kind == Kind.WHOLE ? (double) whole : decimal(wanted).doubleValue();
    if (number >= min && number <= max) {
      return number + 0.0; // -0.0 is 0
    }
    throw mustBe(wanted);
  }

  <E extends Enum<E>> E oneOf(E[] choices) throws BadMessage {
    if (usable() == Kind.STRING) {
      for (E choice : choices) {
        if (choice.name().equals(text) || choice.name().equalsIgnoreCase(text)) {
          return choice;
        }
      }
    }
    throw mustBe(
        "one of " + Arrays.stream(choices).map(Enum::name).collect(Collectors.joining(", ")));
  }

  long timestampMs(Timestamps timestamps) throws BadMessage {
    String wanted = "epoch seconds, milliseconds, microseconds or nanoseconds, or an ISO-8601 time";
    long millis;
    try {
      if (kind == Kind.WHOLE) {
        millis = Timestamps.fromEpoch(whole);
      } else if (kind == Kind.STRING && Timestamps.startsLikeADate(text)) {
        millis = timestamps.fromText(text);
      } else {
        millis = Timestamps.fromEpoch(decimal(wanted));
      }
    } catch (Timestamps.NoZone e) {
      throw invalid(shown() + " has no time zone: add one, or set input.timezone");
    } catch (DateTimeException e) {
      throw mustBe(wanted);
    }
    if (millis < 0) {
      throw invalid(shown() + " is before 1970");
    }
    return millis;
  }

  private Kind usable() throws BadMessage {
    if (kind == Kind.ABSENT) {
      throw new BadMessage(DeadLetter.Reason.MISSING_FIELD, name + " is missing");
    }
    if (kind == Kind.UNUSABLE || kind == Kind.BOOLEAN) {
      throw invalid(kind == Kind.BOOLEAN ? NOT_SCALAR + text : text);
    }
    return kind;
  }

  private BigDecimal decimal(String wanted) throws BadMessage {
    usable();
    String digits = written();
    if (digits.length() > MAX_DIGITS) {
      throw invalid("has more than " + MAX_DIGITS + " digits");
    }
    try {
      BigDecimal number = new BigDecimal(digits);
      if (Math.abs((long) number.scale()) > MAX_SCALE) {
        throw mustBe(wanted);
      }
      return number;
    } catch (NumberFormatException e) {
      throw mustBe(wanted);
    }
  }

  /** Half a surrogate pair has no UTF-8 form, so two such ids would become one on the wire. */
  private String wellFormed(String value) throws BadMessage {
    for (int i = 0; i < value.length(); i++) {
      if (Character.isSurrogate(value.charAt(i))
          && Character.isBmpCodePoint(value.codePointAt(i++))) {
        throw invalid("is not valid Unicode: it holds half of a surrogate pair");
      }
    }
    return value;
  }

  private String written() {
    return switch (kind) {
      case WHOLE -> Long.toString(whole);
      case REAL -> Double.toString(real);
      default -> text;
    };
  }

  private String shown() {
    String start = cut(written(), SHOWN_CHARACTERS);
    return kind == Kind.STRING ? '"' + start + '"' : start;
  }

  private BadMessage mustBe(String wanted) {
    return invalid("must be " + wanted + ", but is " + shown());
  }

  private BadMessage invalid(String cause) {
    return new BadMessage(DeadLetter.Reason.INVALID_FIELD, name + " " + cause);
  }

  private static String cut(String value, int maxCharacters) {
    return value.codePointCount(0, value.length()) <= maxCharacters
        ? value
        : value.substring(0, value.offsetByCodePoints(0, maxCharacters)) + "…";
  }

  /** Unlike {@link String#strip}, also takes off the no-break spaces that pasted values carry. */
  private static String trim(String value) {
    int from = 0;
    int to = value.length();
    while (from < to && isSpace(value.charAt(from))) {
      from++;
    }
    while (from < to && isSpace(value.charAt(to - 1))) {
      to--;
    }
    return value.substring(from, to);
  }

  private static boolean isSpace(char c) {
    return (c <= ' ' || c > '~') && (Character.isWhitespace(c) || Character.isSpaceChar(c));
  }
}
