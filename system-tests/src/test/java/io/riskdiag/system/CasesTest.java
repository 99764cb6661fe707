package io.riskdiag.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.riskdiag.model.row.RowKind;
import io.riskdiag.system.reference.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each worked case through the real pipeline. */
class CasesTest {
  private static final Path CASES = Path.of("src/test/resources/cases");

  @TempDir Path folder;

  static Stream<Arguments> runs() throws IOException {
    try (Stream<Path> cases = Files.list(CASES)) {
      return cases
          .filter(Files::isDirectory)
          .map(path -> path.getFileName().toString())
          .sorted()
          .toList()
          .stream()
          .flatMap(
              name ->
                  Stream.of(
                      arguments(name, 1, false),
                      arguments(name, 3, false),
                      arguments(name, 1, true),
                      arguments(name, 3, true)));
    }
  }

  @ParameterizedTest(name = "{0}, parallelism {1}, shuffled {2}")
  @MethodSource("runs")
  void givesTheExpectedRows(String name, int parallelism, boolean shuffled) throws IOException {
    Path home = CASES.resolve(name);
    List<Object> args = new ArrayList<>(List.of("-Dparallelism.default=" + parallelism));
    if (Files.exists(home.resolve("config.yaml"))) {
      args.add("--config=" + home.resolve("config.yaml"));
    }
    if (shuffled) {
      List<String> lines = Files.readAllLines(home.resolve("events.jsonl"));
      Collections.shuffle(lines, new Random(parallelism));
      // One file a subtask, so that a slide's events are combined apart and merged after the
      // shuffle.
      for (int part = 0; part < parallelism; part++) {
        args.add(
            Diagnose.write(
                folder.resolve(part + ".jsonl"),
                lines.subList(
                    part * lines.size() / parallelism, (part + 1) * lines.size() / parallelism)));
      }
    } else {
      args.add(home.resolve("events.jsonl"));
    }

    Diagnose run = Diagnose.run(folder.resolve("out"), args.toArray());

    for (RowKind kind : Schemas.RESULTS) {
      Rows.assertMatch(
          kind.label(),
          Rows.read(home.resolve("expected").resolve(kind.fileName())),
          run.rows(kind));
    }
    assertThat(run.rows(RowKind.DEAD_LETTERS)).isEmpty();
    assertThat(Rows.read(home.resolve("events.jsonl")))
        .allSatisfy(event -> assertThat(Schemas.faults("event", event)).isEmpty());
  }
}
