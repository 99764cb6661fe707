package io.riskdiag.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.riskdiag.model.row.RowKind;
import io.riskdiag.system.reference.RandomScenario;
import io.riskdiag.system.reference.ReferenceModel;
import io.riskdiag.system.reference.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The pipeline against the literal model, and what only a stream can show. */
class PipelineTest {
  @TempDir Path folder;

  static LongStream seeds() {
    return LongStream.rangeClosed(1, Long.getLong("scenarios", 10));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aFileAndAStreamAtAnyPaceBothAgreeWithTheModel(long seed) throws Exception {
    RandomScenario scenario = RandomScenario.of(seed);
    Map<String, List<JsonNode>> expected =
        ReferenceModel.run(scenario.events(), scenario.settings());
    Random random = new Random(seed);
    int eventsPerWatermark = 1 << random.nextInt(9);
    Script script = new Script();
    long clockMs = 0;
    List<JsonNode> inOrder =
        scenario.events().stream()
            .sorted(Comparator.comparingLong(event -> event.get("timestamp").asLong()))
            .toList();
    for (JsonNode event : inOrder) {
      if (random.nextInt(eventsPerWatermark) == 0) {
        clockMs = Math.max(clockMs, event.get("timestamp").asLong() - random.nextInt(3) * 20_000L);
        script.clock(clockMs);
      }
      script.event(event);
    }
    Map<String, String> streaming = new HashMap<>(scenario.settings());
    streaming.put("parallelism.default", Long.toString(1 + seed % 3));
    streaming.put("state.backend.type", seed % 5 == 0 ? "hashmap" : "rocksdb");
    streaming.put("pipeline.operator-chaining.enabled", Boolean.toString(seed % 7 != 0));

    Diagnose file =
        Diagnose.run(
            folder.resolve("file"),
            Diagnose.write(folder.resolve("in.jsonl"), scenario.events()),
            scenario.settings());
    script.run(streaming, folder.resolve("stream"));

    for (RowKind kind : Schemas.RESULTS) {
      Rows.assertMatch("file " + kind.label(), expected.get(kind.label()), file.rows(kind));
      Rows.assertMatch(
          "stream " + kind.label(),
          expected.get(kind.label()),
          Schemas.rowsIn(folder.resolve("stream"), kind));
    }
  }

  private static String transaction(String merchantId, long second, long offset) {
    return "{\"merchantId\":\""
        + merchantId
        + "\",\"timestamp\":"
        + second
        + ",\"batchId\":\"b\",\"offset\":"
        + offset
        + "}";
  }

  @Test
  void aLateEventCountsInTheNextSlideAndNoWindowIsWrittenTwice() throws Exception {
    new Script()
        .event(transaction("M", 10, 0))
        .event(transaction("M", 20, 2))
        .clock(60_000)
        .event(transaction("M", 15, 1))
        .event(transaction("New", 1, 0))
        .event(transaction("M", 70, 3))
        .run(Map.of(), folder);

    assertThat(Schemas.rowsIn(folder, RowKind.DIAGNOSES))
        .extracting(
            row ->
                row.get("merchantId").asText()
                    + " "
                    + row.get("windowEnd").asText().substring(14, 19)
                    + " late "
                    + row.get("late")
                    + " missing "
                    + row.get("missing"))
        .containsExactlyInAnyOrder(
            "M 00:30 late 0 missing 0",
            "M 01:00 late 0 missing 1",
            "M 01:30 late 1 missing 0",
            "M 02:00 late 1 missing 0",
            "New 01:30 late 1 missing 0",
            "New 02:00 late 1 missing 0");
  }

  @Test
  void decadesOfSilenceAreSteppedOver() throws IOException {
    Path input =
        Diagnose.write(
            folder.resolve("in.jsonl"),
            List.of(transaction("M", 0, 0), transaction("M", 1_700_000_000, 0)));

    Diagnose run = Diagnose.run(folder.resolve("out"), input, "-Doffsets.retention=36500d");

    assertThat(run.rows(RowKind.DIAGNOSES)).hasSize(12);
    assertThat(run.rows(RowKind.BATCHES))
        .extracting(row -> row.get("duplicates").asInt())
        .containsExactly(0, 1);
  }
}
