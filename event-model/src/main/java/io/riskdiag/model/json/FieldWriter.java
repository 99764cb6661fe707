package io.riskdiag.model.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.riskdiag.model.Event;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Writes fields by the conventions that all rows share: no nulls, ISO times, no needless ".0". */
final class FieldWriter {
  private static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .rootValueSeparator((String) null)
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
          .build();

  private static final int REMEMBERED_TIMES = 251;

  private record Time(Instant instant, SerializedString text) {}

  /** All merchants share their slide ends, so each is formatted once. */
  private final @Nullable Time[] times = new Time[REMEMBERED_TIMES];

  final JsonGenerator json;

  FieldWriter(OutputStream out) {
    try {
      json = JSON.createGenerator(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void startObject(Name name) throws IOException {
    json.writeFieldName(name.json);
    json.writeStartObject();
  }

  void startArray(Name name) throws IOException {
    json.writeFieldName(name.json);
    json.writeStartArray();
  }

  void whole(Name name, long value) throws IOException {
    json.writeFieldName(name.json);
    json.writeNumber(value);
  }

  void real(Name name, double value) throws IOException {
    json.writeFieldName(name.json);
    json.writeNumber(value);
  }

  void number(Name name, double value) throws IOException {
    if (value == Math.rint(value) && Math.abs(value) <= (double) Event.MAX_OFFSET) {
      whole(name, (long) value);
    } else {
      real(name, value);
    }
  }

  void optionalNumber(Name name, @Nullable Number value) throws IOException {
    if (value instanceof Double real) {
      number(name, real);
    } else if (value != null) {
      whole(name, value.longValue());
    }
  }

  void flag(Name name, boolean value) throws IOException {
    json.writeFieldName(name.json);
    json.writeBoolean(value);
  }

  void text(Name name, @Nullable String value) throws IOException {
    if (value != null) {
      json.writeFieldName(name.json);
      json.writeString(value);
    }
  }

  void constant(Name name, @Nullable Enum<?> value) throws IOException {
    text(name, value == null ? null : value.name());
  }

  void time(Name name, Instant value) throws IOException {
    int slot = Math.floorMod(value.getEpochSecond(), REMEMBERED_TIMES);
    Time time = times[slot];
    if (time == null || !time.instant.equals(value)) {
      time = new Time(value, new SerializedString(value.toString()));
      times[slot] = time;
    }
    json.writeFieldName(name.json);
    json.writeString(time.text);
  }
}
