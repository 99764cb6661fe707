package io.riskdiag.system;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a broker of its own. */
abstract class OnRig {
  @TempDir Path folder;
  Rig rig;

  @BeforeEach
  final void startRig() throws Exception {
    rig = new Rig(folder);
  }

  @AfterEach
  final void stopRig() throws IOException {
    rig.close();
  }

  static List<String> texts(List<JsonNode> rows, String... fields) {
    return rows.stream()
        .map(
            row ->
                Arrays.stream(fields)
                    .map(field -> row.at("/" + field).asText())
                    .collect(Collectors.joining(" ")))
        .toList();
  }
}
