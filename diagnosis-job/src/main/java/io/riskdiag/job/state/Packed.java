package io.riskdiag.job.state;

import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;

/** One slide's summary or docket, kept encoded from its sender until its slide is evaluated. */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Packed(long slideEnd, byte[] bytes) {

  void write(Encoder out) {
    out.time(slideEnd);
    out.bytes(bytes);
  }

  static Packed read(Decoder in) {
    return new Packed(in.time(), in.bytes());
  }
}
