package io.riskdiag.model.json;

import io.riskdiag.model.row.Row;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Gives each row's JSON as an array of its own. Not thread-safe. */
public final class RowBytes {
  private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
  private final RowWriter writer = new RowWriter(buffer);

  public byte[] of(Row row) {
    buffer.reset();
    try {
      writer.write(row);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return buffer.toByteArray();
  }
}
