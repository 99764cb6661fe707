package io.riskdiag.model.parse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.riskdiag.model.row.DeadLetter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The known fields of one JSON message. Reused from message to message. */
final class Message {
  private static final int MAX_DEPTH = 100;
  private static final int MAX_REMEMBERED_KEYS = 1024;
  private static final Pattern JACKSON_ADVICE =
      Pattern.compile("(?s)( \\([^(]*\\[Source:|: enable `| \\(not recognized as).*");

  private static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAX_DEPTH)
                  .maxNumberLength(EventParser.MAX_MESSAGE_BYTES)
                  .maxNameLength(EventParser.MAX_MESSAGE_BYTES)
                  .build())
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          // Python writes NaN for an unknown amount; that must cost the field, not the record.
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .build();

  private final Value[] values =
      Arrays.stream(Field.values()).map(Value::new).toArray(Value[]::new);
  private final Map<String, Optional<Value>> byKey = new HashMap<>();

  Value get(Field field) {
    return values[field.ordinal()];
  }

  /** Returns false for a message of nothing but white space. */
  boolean read(byte[] bytes, int from, int length) throws BadMessage {
    for (Value value : values) {
      value.clear();
    }
    try (JsonParser json = JSON.createParser(bytes, from, length)) {
      JsonToken first = json.nextToken();
      if (first == null) {
        return false;
      }
      if (first != JsonToken.START_OBJECT) {
        json.skipChildren();
        throw malformed("the message is not a JSON object");
      }
      for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
        Value value = valueFor(key);
        JsonToken token = json.nextToken();
        if (value == null) {
          json.skipChildren();
        } else {
          value.read(json, token);
        }
      }
      if (json.nextToken() != null) {
        throw malformed("more JSON follows the object: send one object per message or line");
      }
      return true;
    } catch (StreamConstraintsException e) {
      throw new BadMessage(
          DeadLetter.Reason.TOO_LARGE,
          "the message is nested deeper than " + MAX_DEPTH + " levels");
    } catch (JsonProcessingException e) {
      throw malformed(
          "the message is not valid JSON in UTF-8: "
              + JACKSON_ADVICE.matcher(e.getOriginalMessage()).replaceFirst(""));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private @Nullable Value valueFor(String key) {
    Optional<Value> value = byKey.get(key);
    if (value == null) {
      value = Optional.ofNullable(Field.named(key)).map(this::get);
      if (value.isPresent()
          ? byKey.size() < 2 * MAX_REMEMBERED_KEYS
          : byKey.size() < MAX_REMEMBERED_KEYS && key.length() < 100) {
        byKey.put(key, value);
      }
    }
    return value.orElse(null);
  }

  private static BadMessage malformed(String message) {
    return new BadMessage(DeadLetter.Reason.MALFORMED_JSON, message);
  }
}
