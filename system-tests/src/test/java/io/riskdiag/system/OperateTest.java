package io.riskdiag.system;

import static io.riskdiag.system.Events.MINUTE;
import static io.riskdiag.system.Events.transaction;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.riskdiag.job.KafkaCluster;
import io.riskdiag.job.config.JobConfig;
import io.riskdiag.model.row.RowKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/** An operator's terminal, the example executor and the metrics, around a running job. */
class OperateTest extends OnRig {
  private static final String HOSTILE = "shop\u001b[2J";

  @Test
  void fromTheFleetToOneMerchantsEvidence() throws Exception {
    assertThat(rig.call("top").succeeded()).contains("There is no diagnosis yet");
    Rig.Job job = rig.start();
    List<JsonNode> events = new ArrayList<>(List.of(transaction("gone", Events.START, 0)));
    for (int second = 0; second < 26 * 60; second++) {
      if (second % 10 > 0 || second == 0) {
        events.add(
            transaction(HOSTILE, Events.START + 1000L * second, second % 300)
                .put("batchId", "B" + second / 300));
      }
    }
    rig.send(events.toArray());
    rig.awaitRows(RowKind.DECISIONS, 1);
    job.stop();

    assertThat(rig.call("top").succeeded())
        .contains("Not current", "1 critical", "1 decision pending")
        .containsPattern("shop<U\\+001B>\\[2J +CRITICAL .*GAP: ")
        .containsPattern("gone +SILENT")
        .doesNotContain("\u001b");
    assertThat(rig.call("top", "--json").json().at("/worst/0/merchantId").asText())
        .isEqualTo(HOSTILE);
    String explained = rig.call("explain", HOSTILE).succeeded();
    assertThat(explained)
        .contains(
            "waits for the executor's answer",
            "B0 ",
            "INCOMPLETE",
            "10, 20, 30",
            "PENDING LOW -> MEDIUM")
        .containsPattern("strike 1 +GAP: ")
        .containsPattern("strike 2 +GAP: ")
        .doesNotContain("\u001b");
    assertThat(
            Call.of("explain", HOSTILE, "--json", "--from", rig.file(events).folder())
                .json()
                .get("timeline"))
        .isEqualTo(rig.call("explain", HOSTILE, "--json").json().get("timeline"));
    assertThat(rig.call("explain", "gone").succeeded()).contains("Silent.");
    assertThat(rig.call("explain", "nobody").failed())
        .contains("found no recent diagnosis of nobody");

    assertThat(
            rig.call("tail", "--since=1h", "--no-follow", "--changes")
                .succeeded()
                .lines()
                .map(line -> line.split(" +", -1)[2]))
        .containsExactlyInAnyOrder("WARNING", "CRITICAL", "PENDING");
    assertThat(
            rig.call("tail", "--since=1h", "--no-follow", "--merchant=gone", "--json")
                .succeeded()
                .lines())
        .hasSize(10);
    assertThat(
            rig.call("tail", "--since=1h", "--no-follow", "--status=healthy", "--finding=GAP")
                .succeeded())
        .isEmpty();
  }

  @Test
  void commandsWaitForTheirOutcomeAndTheExampleExecutorAppliesEachOnce() throws Exception {
    rig.settings.putAll(
        Map.of(
            "window.slide", "1s", "window.out-of-orderness", "0", "source.idle-timeout", "500ms"));
    rig.start();
    assertThat(
            rig.call(
                    "merchant",
                    "hold",
                    "M",
                    "--operator=night shift",
                    "--note=a known outage",
                    "--wait")
                .succeeded())
        .contains("Applied at", "on hold");
    assertThat(rig.call("merchant", "release", "M", "--wait").succeeded())
        .contains("Applied at")
        .doesNotContain("on hold");
    assertThat(rig.call("merchant", "migrate", "M", "blocked", "--id=first", "--wait=1s").failed())
        .contains("there was no outcome");

    Path tiers = folder.resolve("tiers");
    try (Launched executor =
        new Launched(
            Map.of(),
            folder,
            Call.words(
                "java",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                Files.readString(Launched.PROJECT.resolve("cli/target/classpath")),
                Launched.PROJECT.resolve(
                    "examples/executor/src/main/java/io/riskdiag/examples/TierExecutor.java"),
                rig.settings.get("kafka.bootstrap-servers"),
                tiers))) {
      JsonNode first = rig.awaitRows(RowKind.DECISIONS, 2).get(0);
      assertThat(rig.call("merchant", "migrate", "M", "HIGH", "--id=second", "--wait").succeeded())
          .containsSubsequence("PENDING", "MIGRATED", "BLOCKED -> HIGH");

      try (var again =
          KafkaCluster.outputAccess(JobConfig.of(rig.settings).settings()).producer(Map.of())) {
        again
            .send(
                new ProducerRecord<>(
                    Topics.name(RowKind.DECISIONS),
                    "M".getBytes(UTF_8),
                    first.toString().getBytes(UTF_8)))
            .get();
      }
      await()
          .atMost(Launched.PATIENCE)
          .until(
              () ->
                  rig.topics.committed(Topics.INPUT).stream()
                          .filter(message -> message.contains("M:cmd:first"))
                          .count()
                      == 2);
    }
    try (Stream<Path> files = Files.list(tiers)) {
      assertThat(files.toList())
          .singleElement()
          .satisfies(
              file ->
                  assertThat(Files.readAllLines(file))
                      .containsExactly("BLOCKED \"M:cmd:first\"", "HIGH \"M:cmd:second\""));
    }
    assertThat(rig.call("explain", "M").succeeded()).contains("by night shift: a known outage");
    assertThat(rig.call("merchant", "hold", " ").err()).contains("merchantId is missing");
  }

  @Test
  void theAlertsAndTheDashboardNameOnlyMetricsThatTheJobExports() throws Exception {
    int port = Ports.next();
    rig.settings.putAll(
        Map.of(
            "metrics.reporter.prom.factory.class",
            "org.apache.flink.metrics.prometheus.PrometheusReporterFactory",
            "metrics.reporter.prom.port",
            "" + port));
    rig.start();
    rig.send(
        Events.criticalScore("secret-shop", Events.START),
        "junk",
        transaction("secret-shop", Events.START + MINUTE, 0));
    rig.awaitRows(RowKind.DECISIONS, 1);

    String exported = Rig.fetch("http://127.0.0.1:" + port + "/metrics");
    for (String file : List.of("alerts.yaml", "dashboard.json")) {
      assertThat(
              Pattern.compile("flink_\\w+")
                  .matcher(
                      Files.readString(Launched.PROJECT.resolve("deploy/monitoring").resolve(file)))
                  .results()
                  .map(name -> name.group())
                  .distinct())
          .hasSizeGreaterThan(5)
          .allMatch(
              name ->
                  exported
                      .lines()
                      .anyMatch(
                          line ->
                              line.startsWith(name + "{")
                                  && line.contains("job_name=\"riskdiag\"")));
    }
    for (String one :
        List.of("reason=\"MALFORMED_JSON\"", "code=\"RISK_SCORE\"", "status=\"PENDING\"")) {
      assertThat(exported.lines().filter(line -> line.contains(one)))
          .singleElement()
          .asString()
          .endsWith(" 1.0");
    }
    assertThat(exported).doesNotContain("secret");
  }
}
