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
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one JSON message after another into the values of a tree of places. */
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

  /** Hears that an element of the array of rows has been read. */
  interface RowListener {
    void endRow() throws BadMessage;
  }

  private final Place root;
  private final RowListener rows;
  private final MessageFeed feed = new MessageFeed();

  /** Between two messages, or null after a fault has left it within one. */
  private @Nullable JsonParser ready;

  private int parserBytes;

  Message(Place root, RowListener rows) {
    this.root = root;
    this.rows = rows;
  }

  /** Returns false for a message of nothing but white space. */
  boolean read(byte[] bytes, int from, int length) throws BadMessage {
    feed.load(bytes, from, length);
    if (feed.isSpent()) {
      return false;
    }

    try {
      JsonParser json = takeParser(length);
      if (json.nextToken() != JsonToken.START_OBJECT) {
        json.skipChildren();
        throw malformed("the message is not a JSON object");
      }
      readObject(json, root);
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
      root.forgetKeys();
      // Never closed, which would only pass its keys on to the next.
      json = JSON.createParser(feed);
    }
    return json;
  }

  private void readObject(JsonParser json, Place place) throws IOException, BadMessage {
    for (Place.Key key = nextKey(json, place, place.start);
        key != null;
        key = nextKey(json, place, key)) {
      JsonToken token = json.nextToken();
      if (key.value != null) {
        key.value.read(json, token);
      } else {
        readAt(json, token, key.place);
      }
    }
  }

  private void readAt(JsonParser json, JsonToken token, @Nullable Place place)
      throws IOException, BadMessage {
    if (place == null) {
      json.skipChildren();
    } else if (token == JsonToken.START_OBJECT && place.hasParts()) {
      readObject(json, place);
    } else if (token == JsonToken.START_ARRAY && place.hasParts()) {
      readArray(json, place);
    } else {
      for (Value value : place.values) {
        value.read(json, token);
      }
      json.skipChildren();
    }
  }

  private void readArray(JsonParser json, Place place) throws IOException, BadMessage {
    Place each = place.below.get(Mapping.EACH);
    for (int index = 0; json.nextToken() != JsonToken.END_ARRAY; index++) {
      readAt(
          json,
          json.currentToken(),
          each == null ? place.below.get(Integer.toString(index)) : each);
      if (each != null) {
        rows.endRow();
      }
    }
  }

  /** Producers keep their order of keys, and checking a guess is cheaper than reading a name. */
  private static Place.@Nullable Key nextKey(JsonParser json, Place place, Place.Key last)
      throws IOException {
    SerializedString guess = last.next.name;
    if (guess == null) {
      json.nextToken();
    } else if (json.nextFieldName(guess)) {
      return last.next;
    }
    if (json.currentToken() != JsonToken.FIELD_NAME) {
      return null;
    }
    last.next = place.key(json.currentName());
    return last.next;
  }

  private static BadMessage malformed(String message) {
    return new BadMessage(DeadLetter.Reason.MALFORMED_JSON, message);
  }
}
