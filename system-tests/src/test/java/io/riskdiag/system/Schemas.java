package io.riskdiag.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import com.networknt.schema.ValidationMessage;
import io.riskdiag.model.row.Row;
import io.riskdiag.model.row.RowKind;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The published JSON Schemas, tightened so that a field which they do not list is a fault. */
final class Schemas {
  static final ObjectMapper JSON = new ObjectMapper();

  /** Every output but the dead letters. */
  static final Set<RowKind> RESULTS = EnumSet.complementOf(EnumSet.of(RowKind.DEAD_LETTERS));

  private static final Map<String, JsonSchema> LOADED = new HashMap<>();

  private Schemas() {}

  static Set<ValidationMessage> faults(String name, JsonNode value) {
    return LOADED.computeIfAbsent(name, Schemas::load).validate(value);
  }

  static List<JsonNode> rowsIn(Path folder, RowKind kind) {
    try (Stream<String> lines = Files.lines(folder.resolve(kind.fileName()))) {
      return lines.map(line -> row(kind, line)).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static JsonNode row(RowKind kind, String json) {
    try {
      JsonNode row = JSON.readTree(json);
      assertThat(faults(kind.label(), row)).as("%s", json).isEmpty();
      return row;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JsonSchema load(String name) {
    try (InputStream in = Row.class.getResourceAsStream("/schemas/" + name + ".schema.json")) {
      JsonNode schema = JSON.readTree(in);
      if (!name.equals("event")) {
        forbidOtherFields(schema);
      }
      return JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012).getSchema(schema);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void forbidOtherFields(JsonNode schema) {
    schema.forEach(Schemas::forbidOtherFields);
    if (schema.has("properties") && schema.path("type").asText("object").equals("object")) {
      ((ObjectNode) schema).put("additionalProperties", false);
    }
  }
}
