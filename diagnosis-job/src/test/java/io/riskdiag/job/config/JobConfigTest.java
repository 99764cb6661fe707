package io.riskdiag.job.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.riskdiag.core.Rate;
import io.riskdiag.core.diagnosis.FindingRules;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.SettingException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class JobConfigTest {
  @TempDir Path folder;

  private JobConfig load(String yaml, String... more) throws IOException {
    List<String> args =
        new ArrayList<>(
            List.of("--config", Files.writeString(folder.resolve("c.yaml"), yaml).toString()));
    args.addAll(List.of(more));
    return CommandLine.populateCommand(new SettingOptions(), args.toArray(String[]::new)).load();
  }

  @Test
  void nestedAndFlatKeysMixAndTheCommandLineWins() throws IOException {
    JobConfig config =
        load(
            """
        \uFEFFrules:
          gap.ratio: 0.05
          gap: {min-count: 7}
        input.timezone: +08:00
        kafka.bootstrap-servers: [a:1, b:2]
        source.topic: ${RISKDIAG_TEST_UNSET:-fallback}
        pipeline.name: ${PATH}
        state.checkpoints.dir: /older/name
        """,
            "-D",
            "rules.gap.min-count=9");

    assertThat(FindingRules.from(config.settings()).gap()).isEqualTo(new Rate(9, 0.05));
    assertThat(config.settings().get(Keys.TIMEZONE)).contains(ZoneOffset.ofHours(8));
    assertThat(config.settings().get(Keys.BOOTSTRAP_SERVERS)).isEqualTo("a:1,b:2");
    assertThat(config.settings().get(Keys.SOURCE_TOPICS).get(0)).isEqualTo("fallback");
    assertThat(config.flink().toMap())
        .containsOnly(
            Map.entry("pipeline.name", System.getenv("PATH")),
            Map.entry("execution.checkpointing.dir", "/older/name"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      windw.size: 5min                               | the nearest is window.size
      gap.ratio: 0.1                                 | the nearest is rules.gap.ratio
      execution.checkpointing.intervall: 1s          | the nearest is execution.checkpointing.interval
      execution.checkpointing.interval: often        | execution.checkpointing.interval is invalid
      window.size: 300                               | a duration above 0 with a unit
      window.size: 100s                              | a multiple of window.slide (30s)
      offsets.grace: 0s                              | above 0
      offsets.retention: 7min                        | at least window.size + offsets.grace (8min)
      session.gap: 10s                               | at least window.slide
      rules.gap.ratio: 2                             | from 0 to 1
      rules.latency.slow-ms: 3000                    | bucket bounds
      offsets.numbering: global                      | per-batch or continuous
      input.timezone: Mars/Olympus                   | a time zone
      topics.dead-letters: merchant_risk_topic       | must differ
      source.topic: ${RISKDIAG_TEST_UNSET}           | not set: RISKDIAG_TEST_UNSET
      {window.size: 5min, window: {size: 1min}}      | window.size is set twice
      window.size=5min                               | key: value
      window: [                                      | c.yaml:1: not valid YAML
      parallelism.default: 0                         | from 1 to 120
      pipeline.max-parallelism: 256                  | must stay 120
      execution.checkpointing.unaligned.enabled: true | must stay false
      execution.checkpointing.timeout: 20min         | kafka.transaction-timeout must be above
      """)
  void aWrongSettingIsRefusedWithItsCause(String yaml, String cause) {
    assertThatThrownBy(() -> FlinkDefaults.forStream(load(yaml), new Configuration()))
        .isInstanceOf(SettingException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void theClustersSettingsWinOverDefaultsButNotOverTheUsers() throws IOException {
    Configuration cluster =
        Configuration.fromMap(
            Map.of(
                "execution.checkpointing.interval",
                "1min",
                "execution.checkpointing.timeout",
                "1min"));

    Configuration flink =
        FlinkDefaults.forStream(load("execution.checkpointing.timeout: 2min"), cluster);

    assertThat(flink.contains(CheckpointingOptions.CHECKPOINTING_INTERVAL)).isFalse();
    assertThat(flink.get(CheckpointingOptions.CHECKPOINTING_TIMEOUT)).hasMinutes(2);
    assertThat(flink.get(CheckpointingOptions.INCREMENTAL_CHECKPOINTS)).isTrue();
  }

  @Test
  void aRunOnFilesLeavesTheRunningJobsPortAndSnapshotsAlone() throws IOException {
    Configuration flink =
        FlinkDefaults.forFiles(
            load("{rest.port: 8081, execution.checkpointing: {dir: /job, interval: 1s}}"));

    assertThat(flink.get(RestOptions.BIND_PORT)).isEqualTo("0");
    assertThat(flink.keySet()).noneMatch(key -> key.startsWith("execution.checkpointing"));
  }
}
