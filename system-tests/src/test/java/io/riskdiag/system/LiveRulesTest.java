package io.riskdiag.system;

import static io.riskdiag.system.Events.MINUTE;
import static io.riskdiag.system.Events.START;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.riskdiag.model.json.Json;
import io.riskdiag.model.row.RowKind;
import io.riskdiag.system.reference.RandomScenario;
import io.riskdiag.system.reference.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class LiveRulesTest extends OnRig {
  private static final String RULES = "merchant_risk_rules";

  private static String at(long minutes) {
    return Instant.ofEpochMilli(START + minutes * MINUTE).toString();
  }

  private void set(Object... args) {
    rig.call("rules", "set", Arrays.asList(args)).succeeded();
  }

  private Diagnose fileWithRules(String name, List<?> events, List<?> rules) throws IOException {
    return Diagnose.run(
        folder.resolve(name),
        Diagnose.write(folder.resolve("in.jsonl"), events),
        "--rules",
        Diagnose.write(folder.resolve("rules.jsonl"), rules),
        rig.settings);
  }

  @Test
  void changesApplyFromTheirTimeSurviveARestoreAndGiveTheRowsOfDiagnose() throws Exception {
    RandomScenario scenario = RandomScenario.of(3);
    rig.settings.putAll(scenario.settings());
    rig.settings.put("parallelism.default", "2");
    Function<Predicate<Long>, Object[]> when =
        minute ->
            scenario.inOrder().stream()
                .filter(event -> minute.test((event.get("timestamp").asLong() - START) / MINUTE))
                .toArray();
    rig.topics.create(Topics.INPUT, 1);
    rig.send(when.apply(minute -> minute < 15));
    set(
        "--name=before",
        "--effective-at=" + at(0),
        "rules.risk-score.critical=40",
        "fleet.min-affected=1");
    Rig.Job job = rig.start();
    job.awaitAllRead();

    set(
        "--name=live",
        "--effective-at=" + at(20),
        "migration.confirm-timeout=15s",
        "migration.recovery=1min");
    set(
        "--name=own",
        "--effective-at=" + at(40),
        "--merchant=M1",
        "rules.gap.min-count=1",
        "migration.strikes=1");
    rig.topics.send(
        RULES, 0, "{\"version\":\"bad\",\"effectiveAt\":0,\"settings\":{\"rules.gap.ratio\":7}}");
    assertThat(texts(rig.awaitRows(RowKind.DEAD_LETTERS, 1), "source/topic", "message"))
        .singleElement()
        .asString()
        .startsWith(RULES + " rules.gap.ratio must be");
    rig.send(when.apply(minute -> minute >= 15 && minute < 30));
    job.stop();

    set("--name=while-down", "--effective-at=" + at(50));
    List<String> rules = rig.topics.committed(RULES);
    assertThat(rig.call("rules", "list").succeeded())
        .containsSubsequence(
            "REPLACED  before",
            "REPLACED  live",
            "IN_FORCE  own",
            "INVALID",
            "IN_FORCE  while-down");
    // From here on, only the savepoint knows the first three.
    rig.topics.deleteBefore(RULES, 0, 3);
    rig.send(when.apply(minute -> minute >= 30));
    rig.settings.put("parallelism.default", "3");
    rig.start().drain();

    Diagnose file = fileWithRules("file", scenario.events(), rules);
    rig.topics.assertSameAs(file, Schemas.RESULTS);
    assertThat(rig.topics.committed(RowKind.DEAD_LETTERS))
        .hasSize(1)
        .hasSameSizeAs(file.rows(RowKind.DEAD_LETTERS));
    for (JsonNode row : file.rows(RowKind.DIAGNOSES)) {
      long minute = (Instant.parse(row.get("windowEnd").asText()).toEpochMilli() - START) / MINUTE;
      assertThat(row.get("rulesVersion").asText())
          .isEqualTo(
              minute >= 40 && row.get("merchantId").asText().equals("M1")
                  ? "own"
                  : minute >= 50 ? "while-down" : minute >= 20 ? "live" : "before");
    }
    assertThat(texts(file.rows(RowKind.DECISIONS), "rulesVersion"))
        .contains("before", "live", "while-down");
    assertThat(rig.call("rules", "set", "fleet.ratio=0.5", "--merchant=M1").err())
        .contains("cannot be set for one merchant");
  }

  @Test
  void aChangeFromTheStartIsTheSameAsSettingsAndOneLaterMovesADeadline() throws Exception {
    RandomScenario scenario = RandomScenario.of(5);
    Map<Boolean, Map<String, String>> live =
        scenario.settings().entrySet().stream()
            .collect(
                Collectors.partitioningBy(
                    setting -> setting.getKey().matches("(rules|fleet|migration)\\..*"),
                    Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    rig.settings.putAll(live.get(false));
    Diagnose changed =
        fileWithRules(
            "changed",
            scenario.events(),
            List.of(Json.of(Map.of("version", "r", "effectiveAt", 0, "settings", live.get(true)))));
    rig.settings.putAll(live.get(true));
    Diagnose set = rig.file(scenario.events());
    for (RowKind kind : Schemas.RESULTS) {
      Rows.assertMatch(
          kind.label(),
          set.rows(kind),
          changed.rows(kind).stream()
              .<JsonNode>map(row -> ((ObjectNode) row).without("rulesVersion"))
              .toList());
    }

    rig.settings.keySet().removeAll(scenario.settings().keySet());
    Diagnose hurried =
        fileWithRules(
            "hurried",
            List.of(
                Events.criticalScore("M", START),
                Events.transaction("clock", START + 600 * MINUTE, 0)),
            List.of(
                Json.of(
                    Map.of(
                        "version",
                        "a",
                        "effectiveAt",
                        0,
                        "settings",
                        Map.of("migration.confirm-timeout", "5h"))),
                Json.of(Map.of("version", "b", "effectiveAt", at(90), "settings", Map.of()))));
    assertThat(texts(hurried.rows(RowKind.DECISIONS), "status", "updatedAt"))
        .containsExactly("PENDING 2026-03-01T08:00:30Z", "FAILED " + at(90));
  }

  @Test
  void aBacktestNamesWhoWouldMoveAndWhoNoLongerWould() throws IOException {
    Path changed =
        Files.writeString(
            folder.resolve("new.yaml"), "rules.risk-score.critical: 101\nmigration.strikes: 1\n");
    assertThat(
            Call.of(
                    "backtest",
                    Launched.PROJECT.resolve("examples/events.jsonl"),
                    "--against",
                    changed)
                .succeeded())
        .contains("1 merchant would newly migrate, 1 no longer would")
        .containsPattern("bakery +WOULD_MIGRATE +stays +MEDIUM at .*GAP")
        .containsPattern("jeweller +NO_LONGER +MEDIUM at .*stays");
  }
}
