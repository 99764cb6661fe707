package io.riskdiag.system;

import com.fasterxml.jackson.databind.JsonNode;
import io.riskdiag.system.reference.RandomScenario;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Needs {@code faketime}. */
class OldSavepointIT extends OnRig {
  @Test
  void aSavepointThatIsOverAWeekOldGivesTheRowsOfAFreshOne() throws Exception {
    RandomScenario scenario = RandomScenario.of(5);
    List<JsonNode> events = scenario.inOrder();
    rig.settings.putAll(scenario.settings());
    Rig.Job first = rig.start();
    rig.send(events.subList(0, events.size() / 2).toArray());
    first.stop();
    rig.send(events.subList(events.size() / 2, events.size()).toArray());

    // --exclude-monotonic leaves the JVM's timed waits alone.
    try (Launched later =
        new Launched(
            Map.of("FAKETIME_FORCE_MONOTONIC_FIX", "0"),
            folder,
            Call.words(
                "faketime",
                "-m",
                "--exclude-monotonic",
                "-f",
                "+8d",
                Launched.LAUNCHER,
                "restore",
                rig.settings))) {
      later.awaitText("Written 8d 0h ago");
      Rig.awaitAllRead(rig.settings);
      Rig.drain(
          later.awaitText("REST API is at (\\S+)\\n"),
          later.awaitText("Running as job (\\w+)"),
          folder.resolve("drained").toUri());
      later.succeed();
    }
    rig.topics.assertSameAs(rig.file(events), Schemas.RESULTS);
  }
}
