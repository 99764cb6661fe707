package io.riskdiag.job.state;

import static java.util.Objects.requireNonNull;

import io.riskdiag.core.codec.DecisionCodec;
import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.core.codec.EventCodec;
import io.riskdiag.core.codec.RuleCodec;
import io.riskdiag.core.diagnosis.Merchant;
import io.riskdiag.core.fleet.FleetCondition;
import io.riskdiag.core.fleet.FleetTally;
import io.riskdiag.core.ledger.Shelf;
import io.riskdiag.core.migration.Docket;
import io.riskdiag.core.migration.StandingState;
import io.riskdiag.core.slide.SlideSummary;
import io.riskdiag.job.source.Reading;
import io.riskdiag.model.RuleChange;
import io.riskdiag.model.json.RowBytes;
import io.riskdiag.model.json.RowReader;
import io.riskdiag.model.row.DeadLetter;
import io.riskdiag.model.row.Decision;
import io.riskdiag.model.row.Row;
import io.riskdiag.model.row.RowKind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Every type that the job stores or sends. Flink's generic serialization is switched off. */
public final class Formats {
  private static final Map<String, Format<?>> BY_NAME = new LinkedHashMap<>();

  public static final Format<Reading> READING =
      immutable("reading", Reading.class, Formats::writeReading, Formats::readReading);
  public static final Format<Row> ROW =
      immutable("row", Row.class, Formats::writeRow, Formats::readRow);
  public static final Format<Parcel> PARCEL =
      mutable("parcel", Parcel.class, Parcel::write, Parcel::read);
  public static final Format<Packed> PACKED =
      immutable("packed", Packed.class, Packed::write, Packed::read);
  public static final Format<Progress> PROGRESS =
      immutable("progress", Progress.class, Progress::write, Progress::read);
  public static final Format<Manifest> MANIFEST =
      immutable("manifest", Manifest.class, Manifest::write, Manifest::read);
  public static final Format<RuleChange> RULE_CHANGE =
      immutable("rule-change", RuleChange.class, RuleCodec::write, RuleCodec::read);
  public static final Format<Notice> NOTICE =
      immutable("notice", Notice.class, Notice::write, Notice::read);
  public static final Format<SlideSummary> SUMMARY =
      mutable("slide-summary", SlideSummary.class, SlideSummary::write, SlideSummary::read);
  public static final Format<Merchant> MERCHANT =
      mutable("merchant", Merchant.class, Merchant::write, Merchant::read);
  public static final Format<Shelf.Entry> SHELVED =
      mutable("shelved-ledger", Shelf.Entry.class, Shelf.Entry::write, Shelf.Entry::read);
  public static final Format<FleetTally> TALLY =
      mutable("fleet-tally", FleetTally.class, FleetTally::write, FleetTally::read);
  public static final Format<FleetCondition> CONDITION =
      immutable(
          "fleet-condition", FleetCondition.class, FleetCondition::write, FleetCondition::read);
  public static final Format<Docket> DOCKET =
      immutable("docket", Docket.class, Docket::write, Docket::read);
  public static final Format<StandingState> STANDING =
      mutable("standing", StandingState.class, StandingState::write, StandingState::read);
  public static final Format<Decision> DECISION =
      immutable("decision", Decision.class, DecisionCodec::write, DecisionCodec::read);

  private Formats() {}

  public static List<Format<?>> all() {
    return List.copyOf(BY_NAME.values());
  }

  @SuppressWarnings("unchecked") // a serializer asks only for the name that it was made with
  static <T> Format<T> named(String name) {
    return (Format<T>)
        requireNonNull(
            BY_NAME.get(name), () -> "the snapshot holds an unknown kind of state: " + name);
  }

  private static <T> Format<T> immutable(
      String name, Class<T> type, BiConsumer<T, Encoder> writer, Function<Decoder, T> reader) {
    return register(new Format<>(name, type, false, writer, reader));
  }

  private static <T> Format<T> mutable(
      String name, Class<T> type, BiConsumer<T, Encoder> writer, Function<Decoder, T> reader) {
    return register(new Format<>(name, type, true, writer, reader));
  }

  private static <T> Format<T> register(Format<T> format) {
    BY_NAME.put(format.name(), format);
    return format;
  }

  // Readings and rows stay within a chain of operators, so these run only if chaining is off.

  private static void writeRow(Row row, Encoder out) {
    out.constant(row.kind());
    out.bytes(new RowBytes().of(row));
  }

  private static Row readRow(Decoder in) {
    return RowReader.read(in.constant(RowKind.values()).type(), in.bytes());
  }

  private static void writeReading(Reading reading, Encoder out) {
    out.optional(reading.event(), EventCodec::write);
    out.<Row>optional(reading.deadLetter(), Formats::writeRow);
    out.time(reading.receivedMs());
  }

  private static Reading readReading(Decoder in) {
    return new Reading(
        in.optional(EventCodec::read), (DeadLetter) in.optional(Formats::readRow), in.time());
  }
}
