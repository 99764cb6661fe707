package io.riskdiag.model.parse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.riskdiag.model.RuleChange;
import io.riskdiag.model.row.DeadLetter;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads a rule change. Its own fields may be spelt as an event's may. Not thread-safe. */
public final class RuleParser {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .build();
  private static final Set<String> MEMBERS =
      Set.of("version", "effectiveat", "merchantid", "settings");

  /** A change, a fault, or neither for an empty message. */
  public record Result(@Nullable RuleChange change, DeadLetter.@Nullable Fault fault) {}

  private final Timestamps timestamps;

  public RuleParser(@Nullable ZoneId localZone) {
    timestamps = new Timestamps(localZone);
  }

  public Result parse(byte[] message) {
    if (message.length > EventParser.MAX_MESSAGE_BYTES) {
      return new Result(null, EventParser.tooLarge(message.length).fault());
    }
    try {
      JsonNode json = JSON.readTree(message);
      return new Result(json.isMissingNode() ? null : change(json), null);
    } catch (BadMessage e) {
      return new Result(null, e.fault());
    } catch (IOException e) {
      return new Result(
          null,
          new DeadLetter.Fault(
              DeadLetter.Reason.MALFORMED_JSON,
              "the rule change is not one JSON object in UTF-8 with each key once"));
    }
  }

  private RuleChange change(JsonNode json) throws BadMessage, IOException {
    if (!json.isObject()) {
      throw new IOException("no object");
    }
    ObjectNode members = JSON.createObjectNode();
    for (Map.Entry<String, JsonNode> member : json.properties()) {
      String name = member.getKey().replace("_", "").toLowerCase(Locale.ROOT);
      // Were a misspelt merchantId ignored, the change would be the whole fleet's.
      if (!MEMBERS.contains(name) || members.replace(name, member.getValue()) != null) {
        throw invalid(
            "a rule change has version, effectiveAt, merchantId and settings, each once, and no other field");
      }
    }
    Value merchant = value(members, "merchantId");
    if (!members.path("settings").isObject()) {
      throw new BadMessage(
          members.hasNonNull("settings")
              ? DeadLetter.Reason.INVALID_FIELD
              : DeadLetter.Reason.MISSING_FIELD,
          "settings must be an object");
    }
    SortedMap<String, String> settings = new TreeMap<>();
    flatten("", members.path("settings"), settings);
    return new RuleChange(
        value(members, "version").id(EventParser.MAX_ID),
        Instant.ofEpochMilli(value(members, "effectiveAt").timestampMs(timestamps)),
        merchant.isPresent() ? merchant.id(EventParser.MAX_ID) : null,
        settings);
  }

  private static Value value(JsonNode members, String name) throws IOException {
    Value value = new Value(Field.MERCHANT_ID);
    JsonNode node = members.get(name.toLowerCase(Locale.ROOT));
    if (node != null) {
      try (JsonParser json = node.traverse()) {
        value.read(json, json.nextToken());
      }
    }
    value.become(value, name);
    return value;
  }

  private static void flatten(String prefix, JsonNode object, Map<String, String> into)
      throws BadMessage {
    for (Map.Entry<String, JsonNode> member : object.properties()) {
      if (member.getValue().isObject()) {
        flatten(prefix + member.getKey() + ".", member.getValue(), into);
      } else if (prefix.length() + member.getKey().length() > EventParser.MAX_ID
          || member.getValue().asText().length() > EventParser.MAX_ID
          || into.put(prefix + member.getKey(), member.getValue().asText()) != null) {
        throw invalid(
            "settings has a key twice, or a key or value of over "
                + EventParser.MAX_ID
                + " characters");
      }
    }
  }

  private static BadMessage invalid(String message) {
    return new BadMessage(DeadLetter.Reason.INVALID_FIELD, message);
  }
}
