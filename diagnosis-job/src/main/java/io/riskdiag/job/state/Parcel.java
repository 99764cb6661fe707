package io.riskdiag.job.state;

import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import java.util.List;

/** What crosses a shuffle: some slides of one merchant. */
public record Parcel(String merchantId, List<Packed> items) {

  void write(Encoder out) {
    out.text(merchantId);
    out.all(items, Packed::write);
  }

  static Parcel read(Decoder in) {
    return new Parcel(in.text(), in.all(Packed::read));
  }
}
