package io.riskdiag.job.state;

import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;

/** What crosses a shuffle: something of one merchant and one slide. */
public record Parcel(String merchantId, Packed content) {

  void write(Encoder out) {
    out.text(merchantId);
    content.write(out);
  }

  static Parcel read(Decoder in) {
    return new Parcel(in.text(), Packed.read(in));
  }
}
