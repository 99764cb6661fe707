package io.riskdiag.core.ledger;

import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.core.offsets.RangeSet;

/** Offsets, and the end of the slide in which something happened to them. */
record Dated(long slideEnd, RangeSet offsets) {

  void write(Encoder out) {
    out.time(slideEnd);
    offsets.write(out);
  }

  static Dated read(Decoder in) {
    return new Dated(in.time(), RangeSet.read(in));
  }
}
