package io.riskdiag.system.reference;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;

/** Builds rows. */
final class Json {
  static final ObjectMapper MAPPER = new ObjectMapper();

  private Json() {}

  /** An object of alternating names and values; a null value is left out. */
  static ObjectNode row(Object... fields) {
    ObjectNode row = MAPPER.createObjectNode();
    for (int i = 0; i < fields.length; i += 2) {
      if (fields[i + 1] != null) {
        row.set((String) fields[i], node(fields[i + 1]));
      }
    }
    return row;
  }

  static String iso(long time) {
    return Instant.ofEpochMilli(time).toString();
  }

  private static JsonNode node(Object value) {
    if (value instanceof JsonNode node) {
      return node;
    } else if (value instanceof Long number) {
      return MAPPER.getNodeFactory().numberNode(number);
    } else if (value instanceof String text) {
      return MAPPER.getNodeFactory().textNode(text);
    }
    return MAPPER.valueToTree(value);
  }
}
