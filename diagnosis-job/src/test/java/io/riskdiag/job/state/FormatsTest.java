package io.riskdiag.job.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.riskdiag.core.Outlet;
import io.riskdiag.core.Slides;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.core.diagnosis.DiagnosisRules;
import io.riskdiag.core.diagnosis.Merchant;
import io.riskdiag.core.fleet.FleetCondition;
import io.riskdiag.core.fleet.FleetRules;
import io.riskdiag.core.fleet.FleetTally;
import io.riskdiag.core.ledger.Ledger;
import io.riskdiag.core.ledger.LedgerBook;
import io.riskdiag.core.ledger.Shelf;
import io.riskdiag.core.migration.Docket;
import io.riskdiag.core.migration.Migration;
import io.riskdiag.core.migration.MigrationRules;
import io.riskdiag.core.migration.StandingState;
import io.riskdiag.core.migration.Verdict;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.core.slide.Numbering;
import io.riskdiag.core.slide.SlideSummary;
import io.riskdiag.job.source.Reading;
import io.riskdiag.model.Event;
import io.riskdiag.model.Instruction;
import io.riskdiag.model.RuleChange;
import io.riskdiag.model.Tier;
import io.riskdiag.model.parse.Parsed;
import io.riskdiag.model.row.DeadLetter;
import io.riskdiag.model.row.Decision;
import io.riskdiag.model.row.Diagnosis;
import io.riskdiag.model.row.FleetRow;
import io.riskdiag.model.row.Row;
import io.riskdiag.model.row.RowKind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.junit.jupiter.api.Test;

class FormatsTest {
  private static final long SLIDE = 30_000;

  private final Set<String> tried = new HashSet<>();

  /** Takes random events through all the stages, and each value that arises through its format. */
  @Property(seed = "9", tries = 60)
  void everySerializerRoundTrips(@ForAll long seed, @ForAll Numbering numbering)
      throws IOException {
    Random random = new Random(seed);
    Settings settings =
        Settings.of(
            Map.of(
                "offsets.numbering",
                numbering.name(),
                "offsets.max-holes",
                "4",
                "offsets.grace",
                "30s",
                "migration.strike-interval",
                "30s",
                "rules.duplicate.min-count",
                "1"));
    DiagnosisRules rules = DiagnosisRules.from(settings, "r1");
    Sink sink = new Sink();
    Merchant merchant = new Merchant();
    StandingState standing = new StandingState();
    List<Decision> history = new ArrayList<>();
    for (long now = SLIDE; now <= 40 * SLIDE; now += SLIDE) {
      SlideSummary summary = new SlideSummary();
      for (Event event : events(random, now)) {
        summary.add(event, numbering);
        sameValue(Formats.READING, new Reading(event, null, now));
      }
      Packed packed = new Packed(now, Formats.SUMMARY.encode(summary, new Encoder()));
      sameFields(Formats.PARCEL, new Parcel("M", List.of(sameFields(Formats.PACKED, packed))));
      Diagnosis diagnosis =
          merchant.evaluate(
              now,
              sameBytes(Formats.SUMMARY, summary),
              now == 40 * SLIDE,
              rules,
              new LedgerBook.Desk("M", rules.ledgers(), sink, sink));
      merchant = sameFields(Formats.MERCHANT, merchant);
      FleetTally tally = new FleetTally(now);
      tally.add(diagnosis, FleetRules.from(settings));
      FleetRow fleet =
          sameFields(Formats.TALLY, tally)
              .conclude(
                  random.nextBoolean() ? now : Slides.NEVER,
                  FleetRules.from(settings),
                  rules.slides());
      sink.row(fleet);
      FleetCondition condition = sameValue(Formats.CONDITION, FleetCondition.of(fleet));
      Docket docket =
          sameValue(
              Formats.DOCKET, new Docket(summary.instructions(), Verdict.of(diagnosis, true)));
      new Migration("M", standing, history, MigrationRules.from(settings, "r1"), sink)
          .step(now, docket, at -> condition);
      standing = sameFields(Formats.STANDING, standing);
      sameValue(Formats.PROGRESS, Progress.of(now, random.nextBoolean(), settings));
    }
    sameValue(
        Formats.MANIFEST,
        new Manifest(random.nextInt(1 << 30), "cluster", settings.withoutSecrets()));
    for (Decision decision : history) {
      sameValue(Formats.DECISION, decision);
    }
    sameFields(Formats.SHELVED, new Shelf.Entry(random.nextInt(1000), new Ledger("b")));
    for (Shelf.Entry entry : sink.shelved.values()) {
      sameFields(Formats.SHELVED, entry);
    }
    byte[] junk = new byte[20];
    random.nextBytes(junk);
    DeadLetter letter =
        DeadLetter.of(
            new Parsed(
                null,
                new DeadLetter.Fault(DeadLetter.Reason.MALFORMED_JSON, "why"),
                List.of(),
                List.of(2)),
            DeadLetter.Source.inTopic("t", 1, 2),
            ByteBuffer.wrap(junk),
            20);
    sameValue(Formats.READING, new Reading(null, letter, 5));
    RuleChange change =
        sameValue(
            Formats.RULE_CHANGE,
            new RuleChange(
                "r1",
                Instant.ofEpochMilli(7),
                random.nextBoolean() ? null : "M",
                new TreeMap<>(Map.of("rules.gap.ratio", "0.5"))));
    for (Notice notice :
        List.of(
            new Notice.Change(change),
            new Notice.RulesLoaded(),
            new Notice.NewestEvent(Slides.NEVER))) {
      sameValue(Formats.NOTICE, notice);
    }
    sink.row(letter);
    for (Row row : sink.rows) {
      sameBytes(Formats.ROW, row);
    }

    assertThat(sink.rows.stream().map(Row::kind).distinct())
        .containsExactlyInAnyOrder(RowKind.values());
    assertThat(tried)
        .containsExactlyInAnyOrderElementsOf(Formats.all().stream().map(Format::name).toList());
  }

  @Test
  void aSnapshotRestoresItsOwnFormatAndRefusesAnother() throws IOException {
    DataOutputSerializer out = new DataOutputSerializer(64);
    TypeSerializerSnapshot.writeVersionedSnapshot(
        out, Formats.MERCHANT.serializer().snapshotConfiguration());
    TypeSerializerSnapshot<Merchant> stored =
        TypeSerializerSnapshot.readVersionedSnapshot(
            new DataInputDeserializer(out.getCopyOfBuffer()), getClass().getClassLoader());

    assertThat(stored.restoreSerializer()).isEqualTo(Formats.MERCHANT.serializer());
    assertThat(
            Formats.MERCHANT
                .serializer()
                .snapshotConfiguration()
                .resolveSchemaCompatibility(stored)
                .isCompatibleAsIs())
        .isTrue();
    assertThat(
            new FormatSerializer<Merchant>("standing")
                .snapshotConfiguration()
                .resolveSchemaCompatibility(stored)
                .isIncompatible())
        .isTrue();
    assertThatThrownBy(
            () -> stored.readSnapshot(Encoder.FORMAT + 1, new DataInputDeserializer(), null))
        .hasMessageContaining("state format");
  }

  private static List<Event> events(Random random, long now) {
    long at = now - 1 - random.nextInt(20_000);
    String batchId = "批" + now / (3 * SLIDE);
    List<Event> events = new ArrayList<>();
    for (int i = 1 + random.nextInt(12); i > 0; i--) {
      events.add(
          new Event.Transaction(
              "M",
              at - i,
              batchId,
              random.nextInt(9) == 0 ? Event.MAX_OFFSET : random.nextInt(50),
              random.nextInt(60) - 1,
              random.nextBoolean(),
              random.nextBoolean() ? Double.NaN : random.nextGaussian(),
              random.nextBoolean() ? null : "c" + random.nextInt(40),
              random.nextInt(9_000_000) - 1));
    }
    Instruction.Action action =
        now == SLIDE ? Instruction.Action.MIGRATE : Instruction.Action.values()[random.nextInt(3)];
    List<Event> others =
        List.of(
            new Instruction.MigrationCommand(
                "M",
                at,
                "c" + now,
                action,
                action == Instruction.Action.MIGRATE ? Tier.LOW : null,
                "desk",
                null),
            new Instruction.MigrationResult(
                "M",
                at,
                "M:cmd:c" + (now - SLIDE),
                Instruction.Outcome.values()[random.nextInt(2)],
                "done"),
            new Event.BatchProgress("M", at, batchId, 3, 70),
            new Event.BatchClose("M", at, batchId, 5, 40),
            new Event.RiskScore("M", at, random.nextInt(200) / 2.0));
    others.stream().filter(event -> now == SLIDE || random.nextInt(4) == 0).forEach(events::add);
    return events;
  }

  private <T> T sameValue(Format<T> format, T value) throws IOException {
    assertThat(sameBytes(format, value)).isEqualTo(value);
    return value;
  }

  /** Catches a field that was left out of the encoding, which comparing bytes cannot. */
  private <T> T sameFields(Format<T> format, T value) throws IOException {
    T back = sameBytes(format, value);
    // A sample, because the comparison is slow.
    if (format.encode(value, new Encoder()).length % 8 == 0) {
      assertThat(back)
          .usingRecursiveComparison()
          .ignoringFieldsMatchingRegexes(
              "changed", ".*\\.gaps", ".*\\.(bounds|fields|batchIds|names|counts)")
          .isEqualTo(value);
    }
    return back;
  }

  private <T> T sameBytes(Format<T> format, T value) throws IOException {
    TypeSerializer<T> serializer = format.serializer().duplicate();
    DataOutputSerializer written = new DataOutputSerializer(64);
    serializer.serialize(value, written);
    DataOutputSerializer copied = new DataOutputSerializer(64);
    serializer.copy(new DataInputDeserializer(written.getCopyOfBuffer()), copied);
    T back =
        serializer.copy(
            serializer.deserialize(new DataInputDeserializer(copied.getCopyOfBuffer())));

    assertThat(format.encode(back, new Encoder()))
        .as(format.name())
        .isEqualTo(format.encode(value, new Encoder()));
    tried.add(format.name());
    return back;
  }

  private static final class Sink implements Outlet, Shelf {
    final List<Row> rows = new ArrayList<>();
    final Map<String, Entry> shelved = new HashMap<>();

    @Override
    public void row(Row row) {
      rows.add(row);
    }

    @Override
    public void count(Count what, long howMany) {}

    @Override
    public void ignored(Instruction.MigrationResult result, String why) {}

    @Override
    public Entry byId(String ledgerId) {
      return shelved.get(ledgerId);
    }

    @Override
    public Entry byPlace(long place) {
      return shelved.values().stream()
          .filter(entry -> entry.place() == place)
          .findAny()
          .orElse(null);
    }

    @Override
    public void put(String ledgerId, Entry entry) {
      shelved.put(ledgerId, entry);
    }

    @Override
    public void remove(String ledgerId, long place) {
      shelved.remove(ledgerId);
    }
  }
}
