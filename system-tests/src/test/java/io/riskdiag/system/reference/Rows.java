package io.riskdiag.system.reference;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Reads output rows and holds them against expected ones. */
public final class Rows {
  private static final Set<String> MAY_BE_EXTRA = Set.of("schemaVersion", "message");

  private Rows() {}

  /** The rows of a JSON Lines file. */
  public static List<JsonNode> read(Path jsonl) {
    try {
      List<JsonNode> rows = new ArrayList<>();
      for (String line : Files.readAllLines(jsonl)) {
        if (!line.isBlank()) {
          rows.add(Json.MAPPER.readTree(line));
        }
      }
      return rows;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + jsonl, e);
    }
  }

  /**
   * Asserts that each merchant's rows, and rows without a merchant, match in order. An expected
   * decimal matches within 1e-6, relative, and a whole number exactly. Only {@code schemaVersion}
   * and {@code message} may be extra, at any depth.
   */
  public static void assertMatch(String what, List<JsonNode> expected, List<JsonNode> actual) {
    Map<String, List<JsonNode>> wanted = expected.stream().collect(groupingBy(Rows::owner));
    Map<String, List<JsonNode>> got = actual.stream().collect(groupingBy(Rows::owner));
    Set<String> owners = new TreeSet<>(wanted.keySet());
    owners.addAll(got.keySet());
    for (String owner : owners) {
      List<JsonNode> left = wanted.getOrDefault(owner, List.of());
      List<JsonNode> right = got.getOrDefault(owner, List.of());
      for (int i = 0; i < Math.max(left.size(), right.size()); i++) {
        JsonNode want = i < left.size() ? left.get(i) : null;
        JsonNode have = i < right.size() ? right.get(i) : null;
        String difference =
            want == null || have == null
                ? "expected " + left.size() + " rows but there are " + right.size()
                : difference("", want, have);
        if (difference != null) {
          throw new AssertionError(
              "%s, %s, row %d: %s%nexpected: %s%n  actual: %s"
                  .formatted(what, owner, i + 1, difference, show(want), show(have)));
        }
      }
    }
  }

  private static String owner(JsonNode row) {
    return row.has("merchantId") ? "merchant " + row.get("merchantId").asText() : "the fleet";
  }

  /** The first difference, or null. A null node is an absent one. */
  private static String difference(String path, JsonNode want, JsonNode have) {
    if (want != null && have != null) {
      if (want.isObject() && have.isObject()) {
        Set<String> fields = new LinkedHashSet<>();
        want.fieldNames().forEachRemaining(fields::add);
        have.fieldNames().forEachRemaining(fields::add);
        for (String field : fields) {
          if (want.has(field) || !MAY_BE_EXTRA.contains(field)) {
            String inner =
                difference(
                    path.isEmpty() ? field : path + "." + field, want.get(field), have.get(field));
            if (inner != null) {
              return inner;
            }
          }
        }
        return null;
      }
      if (want.isArray() && have.isArray()) {
        for (int i = 0; i < Math.max(want.size(), have.size()); i++) {
          String inner = difference(path + "[" + i + "]", want.get(i), have.get(i));
          if (inner != null) {
            return inner;
          }
        }
        return null;
      }
      if ((want.isNumber() && have.isNumber()) ? sameNumber(want, have) : want.equals(have)) {
        return null;
      }
    }
    return "field " + path + " should be " + show(want) + " but is " + show(have);
  }

  private static boolean sameNumber(JsonNode want, JsonNode have) {
    return want.isIntegralNumber()
        ? want.decimalValue().compareTo(have.decimalValue()) == 0
        : Math.abs(want.doubleValue() - have.doubleValue()) <= 1e-6 * Math.abs(want.doubleValue());
  }

  private static String show(JsonNode node) {
    return node == null ? "absent" : node.toString();
  }
}
