package io.riskdiag.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.riskdiag.model.row.RowKind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a user of {@code diagnose} sees when something is wrong. */
class DiagnoseTest {
  private static final Path EXAMPLE = Path.of("../examples/events.jsonl");
  private static final String GOOD =
      "{\"merchantId\":\"M\",\"timestamp\":1772352000,\"batchId\":\"b\",\"offset\":0}";

  @TempDir Path folder;

  private Path out() {
    return folder.resolve("out");
  }

  @Test
  void theExampleHasTheSummaryThatTheReadmeShows() throws IOException {
    Diagnose run = Diagnose.run(out(), EXAMPLE, "--config=../examples/riskdiag.yaml");

    assertThat(run.err()).isEmpty();
    assertThat(Files.readString(Path.of("../README.md")))
        .contains(run.out().substring(0, run.out().indexOf("\nResults are in")));
  }

  @Test
  void badLinesBecomeDeadLettersAndTheRestGoesOn() throws IOException {
    Path input =
        Diagnose.write(
            folder.resolve("in.jsonl"),
            List.of(
                GOOD,
                "",
                "oops",
                GOOD.replace(":0}", ":1,\"amount\":\"12,50\"}"),
                GOOD.replace("1772352000", "99999999999")));
    Files.write(input, new byte[] {'{', '"', (byte) 0xE9, '"'}, StandardOpenOption.APPEND);

    Diagnose run = Diagnose.run(out(), input);

    assertThat(run.rows(RowKind.DEAD_LETTERS))
        .extracting(
            row ->
                row.at("/source/line")
                    + " "
                    + row.get("reason").asText()
                    + " "
                    + row.get("accepted"))
        .containsExactly(
            "3 MALFORMED_JSON false",
            "4 INVALID_FIELD true",
            "5 FUTURE_TIMESTAMP false",
            "6 MALFORMED_JSON false");
    assertThat(run.rows(RowKind.DEAD_LETTERS).get(3).get("payloadBase64").asText())
        .isEqualTo("eyLpIg==");
    assertThat(run.rows(RowKind.DIAGNOSES))
        .extracting(row -> row.get("records").asInt())
        .containsExactly(2, 2);
    assertThat(run.err()).contains("Rejected 3 records", "in.jsonl:3", "Counted 1 record without");
    assertThat(run.out()).startsWith("2 events accepted, 3 rejected, 1 empty line skipped.");
  }

  @Test
  void aLargeFileIsSplitBetweenSubtasksAndKeepsItsLineNumbers() throws IOException {
    List<String> lines =
        IntStream.range(0, 30_000)
            .mapToObj(i -> i % 9_999 == 9_998 ? "bad" : GOOD.replace(":0}", ":" + i + "}"))
            .toList();

    Diagnose run =
        Diagnose.run(
            out(), Diagnose.write(folder.resolve("in.jsonl"), lines), "-Dparallelism.default=3");

    assertThat(run.rows(RowKind.DEAD_LETTERS))
        .extracting(row -> row.at("/source/line").asInt())
        .containsExactlyInAnyOrder(9_999, 19_998, 29_997);
    assertThat(run.rows(RowKind.BATCHES))
        .extracting(
            row -> row.get("records") + " " + row.get("missing") + " " + row.get("duplicates"))
        .containsExactly("29997 3 0");
  }

  @Test
  void withNoRecordAcceptedItFailsAndSaysWhy() throws IOException {
    Diagnose run =
        Diagnose.run(
            out(),
            Diagnose.write(
                folder.resolve("in.jsonl"),
                List.of(GOOD.replace("1772352000", "\"2026-03-01 08:00:00\""))));

    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.err()).contains("input.timezone", "no record was accepted");
    assertThat(Schemas.rowsIn(out(), RowKind.DEAD_LETTERS)).hasSize(1);
  }

  @Test
  void aFileThatBreaksOffLeavesTheEarlierResultsAlone() throws IOException {
    List<JsonNode> before = Diagnose.run(out(), EXAMPLE).rows(RowKind.DIAGNOSES);
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (OutputStream zip = new GZIPOutputStream(zipped)) {
      Files.copy(EXAMPLE, zip);
    }

    Diagnose run =
        Diagnose.run(
            out(),
            Files.write(
                folder.resolve("cut.gz"),
                Arrays.copyOf(zipped.toByteArray(), zipped.size() - 100)));

    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.err()).contains("cannot read", "cut.gz").hasLineCount(1);
    assertThat(Schemas.rowsIn(out(), RowKind.DIAGNOSES)).isEqualTo(before);
    assertThat(out().toFile().list()).hasSize(RowKind.values().length);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      nowhere.jsonl             | 1 | cannot read nowhere.jsonl: no such file
      src                       | 1 | it is a folder
      -Dwindow.sise=1min        | 2 | the nearest is window.size
      --config=nowhere.yaml     | 2 | cannot read nowhere.yaml
      --verbose                 | 2 | Unknown option
      ../examples/events.jsonl  | 2 | named twice
      """)
  void aWrongCallIsRefusedBeforeAnythingIsWritten(String argument, int exit, String message) {
    Diagnose run = Diagnose.run(out(), EXAMPLE, argument);

    assertThat(run.exit()).isEqualTo(exit);
    assertThat(run.err()).startsWith("riskdiag: ").contains(message).doesNotContain("Exception");
    assertThat(run.out()).isEmpty();
    assertThat(out()).doesNotExist();
  }

  @Test
  void idsCannotSteerTheTerminal() throws IOException {
    String hostile = GOOD.replace("\"M\"", "\"\\u001b[2J@|red x|@\\u202e\"");

    Diagnose run =
        Diagnose.run(
            out(),
            Diagnose.write(
                folder.resolve("in.jsonl"),
                List.of(hostile, hostile, GOOD.replace(":0}", ":\"\\u001b[2J\"}"))));

    assertThat(run.out()).contains("<U+001B>[2J@|red x|@<U+202E>");
    assertThat(run.out() + run.err()).doesNotContain("\u001b");
  }
}
