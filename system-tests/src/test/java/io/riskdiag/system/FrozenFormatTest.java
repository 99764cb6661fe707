package io.riskdiag.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.model.row.RowKind;
import io.riskdiag.system.reference.RandomScenario;
import io.riskdiag.system.reference.Rows;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.FileUtils;
import org.apache.flink.runtime.checkpoint.Checkpoints;
import org.apache.flink.runtime.checkpoint.metadata.CheckpointMetadata;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Restores the savepoints of released state formats. Their folders never change. A new format adds
 * one, with {@code -Dtest=FrozenFormatTest#freeze -Dfreeze=true}.
 */
class FrozenFormatTest extends OnRig {
  private static final Path FORMATS = Path.of("src/test/resources/formats").toAbsolutePath();
  private static final int PARTITIONS = 2;

  /** The story around a savepoint: it was taken after the first {@code read} events. */
  record Story(Map<String, String> settings, int read, Map<RowKind, Integer> rowsBefore) {}

  private static List<String> events(Path format) throws IOException {
    try (InputStream in =
        new GZIPInputStream(Files.newInputStream(format.resolve("events.jsonl.gz")))) {
      return new String(in.readAllBytes(), UTF_8).lines().toList();
    }
  }

  private void send(List<?> events) throws Exception {
    rig.topics.create(Topics.INPUT, PARTITIONS);
    for (int i = 0; i < events.size(); i++) {
      rig.topics.send(Topics.INPUT, i % PARTITIONS, events.get(i));
    }
    rig.topics.flush();
  }

  static IntStream formats() {
    return IntStream.rangeClosed(1, Encoder.FORMAT);
  }

  @ParameterizedTest
  @MethodSource("formats")
  void aStoredSavepointGoesOnToTheRowsOfDiagnose(int version) throws Exception {
    Path format = FORMATS.resolve(Integer.toString(version));
    Story story = Schemas.JSON.readValue(format.resolve("story.json").toFile(), Story.class);
    String savepoint = format.resolve("savepoint").toString();
    JsonNode held =
        Call.of("savepoint", "inspect", savepoint, "--merchant", "frozen", "--json").json();
    assertThat(held.get("pending")).isNotEmpty();
    assertThat(held.get("tiers")).isNotEmpty();
    assertThat(held.at("/merchant/standing/hold").asBoolean()).isTrue();
    assertThat(texts(List.of(held.at("/merchant/ledgers/0")), "batchId", "missing"))
        .containsExactly("shelved 4");

    List<String> events = events(format);
    send(events);
    rig.settings.putAll(story.settings);
    rig.settings.put("parallelism.default", "3");
    assertThat(rig.call("restore", savepoint).failed()).contains("--other-cluster");
    rig.startFrom(savepoint, "--other-cluster").drain();

    Diagnose file = rig.file(events);
    for (RowKind kind : Schemas.RESULTS) {
      List<JsonNode> whole = file.rows(kind);
      int later = whole.size() - story.rowsBefore.get(kind);
      List<JsonNode> written = rig.awaitRows(kind, later);
      assertThat(written).isNotEmpty().hasSize(later);
      Rows.assertMatch(kind.label(), lastOfEachMerchant(whole, written), written);
    }
  }

  /** As many of each merchant's last rows as the other list has. */
  private static List<JsonNode> lastOfEachMerchant(List<JsonNode> rows, List<JsonNode> like) {
    Map<String, Long> wanted =
        like.stream()
            .collect(
                Collectors.groupingBy(
                    row -> row.path("merchantId").asText(), Collectors.counting()));
    Deque<JsonNode> last = new ArrayDeque<>();
    for (int i = rows.size() - 1; i >= 0; i--) {
      if (wanted.merge(rows.get(i).path("merchantId").asText(), -1L, Long::sum) >= 0) {
        last.addFirst(rows.get(i));
      }
    }
    return List.copyOf(last);
  }

  @Test
  void aDamagedForeignOrNewerSnapshotIsRefusedAndLeftAsItIs() throws Exception {
    Path copy = folder.resolve("checkpoints/savepoints/copy");
    FileUtils.copyDirectory(FORMATS.resolve("1/savepoint").toFile(), copy.toFile());
    Path metadata = copy.resolve("_metadata");
    byte[] whole = Files.readAllBytes(metadata);
    Path data;
    try (Stream<Path> files = Files.list(copy)) {
      data = files.filter(file -> !file.equals(metadata)).findFirst().orElseThrow();
    }
    byte[] state = Files.readAllBytes(data);

    Files.write(data, Arrays.copyOf(state, 100));
    assertRefused(copy, data + " is cut short: it has 100 of");
    assertThat(rig.call("restore").failed()).contains("it is the newest");
    assertThat(rig.call("savepoint", "list").succeeded()).contains("UNUSABLE");
    Files.delete(data);
    assertRefused(copy, data + " is missing");
    Files.write(data, state);

    Files.write(metadata, Arrays.copyOf(whole, whole.length / 2));
    assertRefused(copy, "its _metadata is cut short");
    Files.writeString(metadata, "not a snapshot at all");
    assertRefused(copy, "magic number");
    // The version follows the name of the class that reads it.
    String version = "FormatSerializer$Snapshot\0\0\0";
    Files.writeString(
        metadata,
        new String(whole, StandardCharsets.ISO_8859_1).replace(version + "\1", version + "\143"),
        StandardCharsets.ISO_8859_1);
    assertRefused(copy, "the snapshot has state format 99");
    try (DataOutputStream out = new DataOutputStream(Files.newOutputStream(metadata))) {
      Checkpoints.storeCheckpointMetadata(new CheckpointMetadata(1, List.of(), List.of()), out);
    }
    assertRefused(copy, "another Flink job");
    assertThat(rig.call("savepoint", "list").succeeded()).contains("There is no snapshot");
    assertThat(rig.topics.admin.listTopics().names().get()).isEmpty();
  }

  private void assertRefused(Path snapshot, String cause) throws IOException {
    byte[] before = Files.readAllBytes(snapshot.resolve("_metadata"));
    assertThat(rig.call("run", "--from-savepoint", snapshot).failed()).contains(cause);
    assertThat(rig.call("savepoint", "inspect", snapshot).failed()).contains(cause);
    assertThat(snapshot.resolve("_metadata")).hasBinaryContent(before);
  }

  @Test
  @EnabledIfSystemProperty(named = "freeze", matches = "true")
  void freeze() throws Exception {
    Path format = Files.createDirectory(FORMATS.resolve(Integer.toString(Encoder.FORMAT)));
    RandomScenario scenario = RandomScenario.of(3);
    Map<String, String> settings = new TreeMap<>(scenario.settings());
    settings.putAll(
        Map.of(
            "offsets.numbering",
            "per-batch",
            "offsets.retention",
            "1h",
            "migration.confirmation",
            "required"));
    long cutMs = Events.START + 40 * Events.MINUTE;
    List<JsonNode> events = new ArrayList<>(scenario.events());
    events.addAll(
        List.of(
            Events.command("frozen", Events.START, "c1", "MIGRATE").put("toTier", "MEDIUM"),
            Events.success("frozen", Events.START + Events.MINUTE, "frozen:cmd:c1"),
            Events.transaction("frozen", Events.START, 0).put("batchId", "shelved"),
            Events.transaction("frozen", Events.START, 3).put("batchId", "shelved"),
            Events.transaction("frozen", Events.START, 6).put("batchId", "shelved"),
            Events.command("frozen", Events.START + 2 * Events.MINUTE, "c2", "HOLD"),
            Events.criticalScore("frozen", cutMs - 5 * Events.MINUTE),
            Events.transaction("frozen", cutMs - 5 * Events.MINUTE, 0).put("batchId", "young"),
            Events.criticalScore("waiting", cutMs - Events.MINUTE - 1),
            Events.command("frozen", cutMs - 1, "c3", "RELEASE"),
            Events.command("frozen", cutMs + Events.MINUTE, "c2", "HOLD"),
            Events.transaction("frozen", cutMs + Events.MINUTE, 1).put("batchId", "shelved")));
    events.sort(Comparator.comparingLong(event -> event.get("timestamp").asLong()));
    int read =
        (int) events.stream().filter(event -> event.get("timestamp").asLong() < cutMs).count();

    send(events.subList(0, read));
    rig.settings.putAll(settings);
    rig.settings.put("parallelism.default", "2");
    // Operator state stays in the metadata, and the larger keyed state gets files of its own.
    rig.settings.put("execution.checkpointing.data-inline-threshold", "4kb");
    Rig.Job job = rig.start();
    rig.awaitRows(RowKind.DECISIONS, rows -> texts(rows, "merchantId").contains("waiting"));
    FileUtils.copyDirectory(
        Path.of(URI.create(job.stop())).toFile(), format.resolve("savepoint").toFile());
    Map<RowKind, Integer> before = new EnumMap<>(RowKind.class);
    Schemas.RESULTS.forEach(kind -> before.put(kind, rig.topics.committed(kind).size()));
    Schemas.JSON
        .writerWithDefaultPrettyPrinter()
        .writeValue(format.resolve("story.json").toFile(), new Story(settings, read, before));
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(format.resolve("events.jsonl.gz")))) {
      out.write(
          events.stream().map(event -> event + "\n").collect(Collectors.joining()).getBytes(UTF_8));
    }
    assertThat(before.values()).allMatch(rows -> rows > 0);
  }
}
