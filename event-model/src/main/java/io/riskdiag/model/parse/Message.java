package io.riskdiag.model.parse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.riskdiag.model.row.DeadLetter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The known fields of one JSON message. Reused from message to message. */
final class Message {
  private static final int MAX_DEPTH = 100;
  private static final Pattern JACKSON_ADVICE =
      Pattern.compile("(?s)( \\([^(]*\\[Source:|: enable `| \\(not recognized as).*");

  /** A parser remembers every key that it has seen, so it is replaced after this much input. */
  private static final int BYTES_PER_PARSER = 4 << 20;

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
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          // Python writes NaN for an unknown amount; that must cost the field, not the record.
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .build();

  /** A key as a producer spells it, its field if it has one, and the key that last followed it. */
  private static final class Key {
    final SerializedString name;
    final @Nullable Value value;
    Key next = this;

    Key(String name, @Nullable Value value) {
      // Only plain names are guessed: any other might have no UTF-8 form to compare with.
      this.name = new SerializedString(name.chars().allMatch(c -> c < 128) ? name : "");
      this.value = value;
    }
  }

  private final Value[] values =
      Arrays.stream(Field.values()).map(Value::new).toArray(Value[]::new);
  private final Map<String, Key> byKey = new HashMap<>();
  private final Key start = new Key("", null);
  private final MessageFeed feed = new MessageFeed();

  /** Between two messages, or null after a fault has left it within one. */
  private @Nullable JsonParser ready;

  private int parserBytes;

  Value get(Field field) {
    return values[field.ordinal()];
  }

  /** Returns false for a message of nothing but white space. */
  boolean read(byte[] bytes, int from, int length) throws BadMessage {
    feed.load(bytes, from, length);
    if (feed.isSpent()) {
      return false;
    }
    for (Value value : values) {
      value.clear();
    }
    try {
      JsonParser json = takeParser(length);
      readObject(json);
      json.releaseBuffered(feed.unread);
      if (!feed.isSpent()) {
        throw malformed("more follows the JSON object: send one object per message or line");
      }
      ready = json;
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

  private JsonParser takeParser(int length) throws IOException {
    JsonParser json = ready;
    ready = null;
    parserBytes += length;
    if (json == null || parserBytes > BYTES_PER_PARSER) {
      parserBytes = length;
      byKey.clear();
      start.next = start;
      // Never closed, which would only pass its keys on to the next.
      json = JSON.createParser(feed);
    }
    return json;
  }

  private void readObject(JsonParser json) throws IOException, BadMessage {
    if (json.nextToken() != JsonToken.START_OBJECT) {
      json.skipChildren();
      throw malformed("the message is not a JSON object");
    }
    for (Key key = nextKey(json, start); key != null; key = nextKey(json, key)) {
      JsonToken token = json.nextToken();
      if (key.value != null) {
        key.value.read(json, token);
      } else {
        json.skipChildren();
      }
    }
  }

  /** Producers keep their order of keys, and checking a guess is cheaper than reading a name. */
  private @Nullable Key nextKey(JsonParser json, Key last) throws IOException {
    if (!json.nextFieldName(last.next.name)) {
      if (json.currentToken() != JsonToken.FIELD_NAME) {
        return null;
      }
      last.next = byKey.computeIfAbsent(json.currentName(), this::newKey);
    }
    return last.next;
  }

  private Key newKey(String name) {
    Field field = Field.named(name);
    return new Key(name, field == null ? null : get(field));
  }

  private static BadMessage malformed(String message) {
    return new BadMessage(DeadLetter.Reason.MALFORMED_JSON, message);
  }
}
