package io.riskdiag.system;

import static io.riskdiag.system.Events.MINUTE;
import static io.riskdiag.system.Events.START;
import static io.riskdiag.system.Events.transaction;
import static org.assertj.core.api.Assertions.assertThat;

import io.riskdiag.model.row.RowKind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class InputCommandsTest extends OnRig {
  private static final Path MAPPINGS = Launched.PROJECT.resolve("examples/mappings");

  @Test
  void debeziumAndCanalGiveTheRowsOfPlainEvents() throws IOException {
    Diagnose plain =
        rig.file(
            List.of(
                transaction("bakery", START + 1000, 1)
                    .put("batchId", "T1|0301|7")
                    .put("amount", 12.5),
                transaction("bakery", START + 1000, 3)
                    .put("batchId", "T1|0301|7")
                    .put("amount", 8)
                    .put("status", "FAILED"),
                Events.event("RISK_SCORE", "bakery", START + 16_000).put("score", 20)));
    for (String name : List.of("debezium", "canal")) {
      Diagnose mapped =
          Diagnose.run(
              folder.resolve(name),
              MAPPINGS.resolve(name + ".jsonl"),
              "--config",
              MAPPINGS.resolve(name + ".yaml"));
      assertThat(Arrays.asList(RowKind.values()))
          .allSatisfy(kind -> assertThat(mapped.rows(kind)).isEqualTo(plain.rows(kind)));
      assertThat(
              Call.of(
                      "check-input",
                      MAPPINGS.resolve(name + ".jsonl"),
                      "--config",
                      MAPPINGS.resolve(name + ".yaml"))
                  .succeeded())
          .contains(
              "3 events read",
              "batchId=T1|0301|7 offset=3 status=FAILED amount=8.0",
              "Nothing looks misconfigured");
    }
  }

  private Call check(IntFunction<Object> event, Object... more) throws IOException {
    return Call.of(
        "check-input",
        Diagnose.write(
            folder.resolve("sample.jsonl"), IntStream.range(0, 50).mapToObj(event).toList()),
        Arrays.asList(more));
  }

  @Test
  void checkInputNamesWhatLooksMisconfigured() throws Exception {
    IntFunction<Object> restarting =
        i -> transaction("M", START + i, i % 10).put("batchId", "B" + i / 10);
    IntFunction<Object> runningOn =
        i -> transaction("M", START + i, i).put("batchId", "B" + i / 10);
    check(restarting).succeeded();
    check(runningOn, "-Doffsets.numbering=continuous").succeeded();
    assertThat(check(restarting, "-Doffsets.numbering=continuous").failed())
        .contains("Offsets restart at 4 of 4 batch changes");
    assertThat(check(runningOn).failed())
        .contains("Offsets run on", "batch B1 of M begins at 10 after 9");
    assertThat(check(i -> transaction("M", START + i * MINUTE, i % 25)).failed())
        .contains("Batch ids come back");
    assertThat(check(i -> transaction("M", START + i, 37L * i)).failed())
        .contains("Offsets are no sequence");
    assertThat(check(i -> transaction("M", START, 0).put("offset", "x" + i)).failed())
        .containsPattern("50  INVALID_FIELD +no .*sample.jsonl:50 +offset must be");

    rig.topics.create(Topics.INPUT, 1);
    rig.send(
        IntStream.range(0, 5)
            .mapToObj(i -> transaction("M", System.currentTimeMillis() + 8 * 60 * MINUTE, i))
            .toArray());
    assertThat(rig.call("check-input").failed())
        .contains("FUTURE_TIMESTAMP", "steadily 8 hours ahead");
  }

  private static String rows(String... rows) {
    return "{\"data\":[" + String.join(",", rows) + "]}";
  }

  @Test
  void afterAFixWhatWasRejectedIsSentOnceAndWhatCountedNever() throws Exception {
    rig.settings.put("input.record", "/data/*");
    Rig.Job job = rig.start();
    rig.send(
        rows(
            transaction("M", START, 0).toString(),
            transaction("M", START, 1).put("timestamp", "2026-03-01 08:00:00").toString()),
        rows(transaction("M", START, 2).put("amount", "lots").toString()),
        rows(transaction("M", START, 3).put("timestamp", "2026-03-01 08:00:01").toString()),
        "junk");
    job.stop();
    assertThat(rig.call("dead-letters").succeeded())
        .containsPattern("2  INVALID_FIELD +no .*has no time zone")
        .containsPattern("1  INVALID_FIELD +yes .*amount")
        .contains("MALFORMED_JSON");

    rig.settings.put("input.timezone", "UTC");
    assertThat(rig.call("dead-letters", "--resend").succeeded())
        .contains("Sent 3 messages again, and left out 1");
    assertThat(rig.call("dead-letters", "--resend").succeeded()).contains("Sent 0 messages");
    rig.start().drain();

    assertThat(texts(rig.awaitRows(RowKind.BATCHES, 1), "records", "duplicates", "missing"))
        .containsExactly("4 0 0");
    assertThat(rig.call("dead-letters", "--json").json().get("payload").asText()).isEqualTo("junk");
    assertThat(rig.call("dead-letters", "--json", "--all").succeeded().lines()).hasSize(5);
  }
}
