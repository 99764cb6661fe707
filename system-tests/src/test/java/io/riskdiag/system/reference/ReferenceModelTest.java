package io.riskdiag.system.reference;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.yaml.snakeyaml.Yaml;

class ReferenceModelTest {
  static List<Named<Path>> cases() throws IOException, URISyntaxException {
    Path root = Path.of(ReferenceModelTest.class.getResource("/cases").toURI());
    try (Stream<Path> entries = Files.list(root)) {
      return entries
          .filter(Files::isDirectory)
          .sorted()
          .map(dir -> Named.of(dir.getFileName().toString(), dir))
          .toList();
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void reproducesTheWorkedCase(Path dir) throws IOException {
    Map<String, String> settings = new HashMap<>();
    if (Files.exists(dir.resolve("config.yaml"))) {
      Map<String, Object> yaml = new Yaml().load(Files.readString(dir.resolve("config.yaml")));
      yaml.forEach((key, value) -> settings.put(key, value.toString()));
    }

    var output = ReferenceModel.run(Rows.read(dir.resolve("events.jsonl")), settings);

    assertThat(output)
        .containsOnlyKeys("diagnoses", "batches", "fleet", "decisions", "standings", "sessions");
    output.forEach(
        (name, rows) ->
            Rows.assertMatch(name, Rows.read(dir.resolve("expected/" + name + ".jsonl")), rows));
  }
}
