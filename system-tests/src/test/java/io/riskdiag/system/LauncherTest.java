package io.riskdiag.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.riskdiag.model.row.Finding;
import io.riskdiag.model.row.RowKind;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands as processes. */
class LauncherTest {
  @TempDir Path folder;

  @Test
  void versionAndHelpGoToStandardOutputAlone() throws Exception {
    try (Launched version = new Launched(folder, "--version");
        Launched help = new Launched(folder, "diagnose", "--help")) {
      assertThat(List.of(version.awaitExit(), help.awaitExit())).containsOnly(0);
      assertThat(version.out()).matches("riskdiag \\d+\\.\\d+\\.\\d+ .*\\n");
      assertThat(help.out()).startsWith("Usage: riskdiag diagnose").contains("--out", "${ENV}");
    }
  }

  @Test
  void diagnoseReadsGzipFromStandardInputAndWritesBesideTheCaller() throws Exception {
    try (Launched diagnose = new Launched(folder, "diagnose", "-", "--out", "results")) {
      try (OutputStream in = new GZIPOutputStream(diagnose.in())) {
        Files.copy(Path.of("../examples/events.jsonl"), in);
      }

      assertThat(diagnose.awaitExit()).isZero();
      assertThat(diagnose.out()).startsWith("100 events accepted");
      assertThat(diagnose.err()).isEmpty();
      assertThat(Schemas.rowsIn(folder.resolve("results"), RowKind.DECISIONS)).hasSize(2);
    }
  }

  @Test
  void anInterruptedDiagnoseLeavesNoResults() throws Exception {
    try (Launched diagnose = new Launched(folder, "diagnose", "-", "--out", "results")) {
      // More than a pipe holds, so that this returns only once the job is reading.
      for (int i = 0; i < 200; i++) {
        Files.copy(Path.of("../examples/events.jsonl"), diagnose.in());
      }

      assertThat(diagnose.stop()).isNotZero();
      assertThat(folder.resolve("results")).isEmptyDirectory();
    }
  }

  @Test
  void anUnreachableBrokerGetsOneLine() throws Exception {
    // Bound, so that it is ours, but not listening.
    try (Socket unused = new Socket()) {
      unused.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      try (Launched run =
          new Launched(
              folder, "run", "-Dkafka.bootstrap-servers=127.0.0.1:" + unused.getLocalPort())) {
        assertThat(run.awaitExit()).isEqualTo(1);
        assertThat(run.err())
            .startsWith("riskdiag: cannot reach Kafka at 127.0.0.1:")
            .hasLineCount(1);
      }
    }
  }

  @Test
  void theBrokerKeepsItsTopicsAndGuardsItsFolder() throws Exception {
    try (Launched first = new Launched(folder, "broker", "--data-dir", "data", "--port", 0);
        Topics topics = new Topics(first.awaitText("ready at (\\S+)\\n"));
        Launched second = new Launched(folder, "broker", "--data-dir", "data", "--port", 0)) {
      topics.create("kept", 1);
      topics.send("kept", 0, "hello");
      topics.flush();
      assertThat(second.awaitExit()).isEqualTo(1);
      assertThat(second.err()).contains("in use by another broker");
      assertThat(first.stop()).isZero();
    }
    try (Launched again = new Launched(folder, "broker", "--data-dir", "data", "--port", 0);
        Topics topics = new Topics(again.awaitText("ready at (\\S+)\\n"))) {
      await()
          .atMost(Launched.PATIENCE)
          .until(() -> topics.committed("kept").equals(List.of("hello")));
    }
  }

  @Test
  void theDemoShowsEveryFindingAndAConfirmedMigration() throws Exception {
    try (Launched demo = new Launched(folder, "demo")) {
      demo.awaitText("lossy-bakery +MIGRATED +LOW -> MEDIUM");
      for (Finding.Code code : Finding.Code.values()) {
        demo.awaitText("(WARNING|CRITICAL) +" + code + ": ");
      }

      assertThat(demo.stop()).isZero();
      assertThat(demo.out()).doesNotContain("steady");
      assertThat(folder.toFile().list()).noneMatch(name -> name.startsWith("riskdiag-demo"));
    }
  }
}
