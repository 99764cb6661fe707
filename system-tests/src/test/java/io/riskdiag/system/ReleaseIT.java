package io.riskdiag.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The two ways in which users get the product. The clone is of the last commit. */
class ReleaseIT {
  @TempDir Path folder;

  private void assertRuns(String getIt) throws Exception {
    String script =
        getIt
            + "; cd \"$DIR\"; ./riskdiag diagnose examples/events.jsonl --out results; exec ./riskdiag demo";
    try (Launched shell =
        new Launched(
            Map.of("PROJECT", Launched.PROJECT.toString(), "DIR", "a folder"),
            folder,
            List.of("bash", "-ec", script))) {
      shell.awaitText("100 events accepted");
      shell.awaitText("MIGRATED +LOW -> MEDIUM: the executor confirmed");
      assertThat(shell.stop()).isZero();
    }
  }

  @Test
  void theArchiveRunsWhereverItIsUnpacked() throws Exception {
    assertRuns(
        "mkdir \"$DIR\"; tar -xf \"$PROJECT\"/dist/target/riskdiag-*.tar -C \"$DIR\" --strip-components=1");
    assertThat(folder.resolve("a folder/riskdiag-cluster.jar")).exists();
    assertThat(folder.resolve("a folder/deploy/kubernetes.yaml")).exists();
  }

  @Test
  void aCloneBuildsItselfAndRuns() throws Exception {
    assertRuns("git clone --quiet \"file://$PROJECT\" \"$DIR\"");
    assertThat(folder.resolve("a folder/results/decisions.jsonl")).isNotEmptyFile();
  }
}
