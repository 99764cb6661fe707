package io.riskdiag.core.ledger;

import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import org.jspecify.annotations.Nullable;

/** Storage for one merchant's ledgers that no window looks at, by id and by place in a queue. */
public interface Shelf {

  record Entry(long place, Ledger ledger) {
    public void write(Encoder out) {
      out.whole(place);
      ledger.write(out);
    }

    public static Entry read(Decoder in) {
      return new Entry(in.whole(), Ledger.read(in));
    }
  }

  @Nullable Entry byId(String ledgerId);

  @Nullable Entry byPlace(long place);

  void put(String ledgerId, Entry entry);

  void remove(String ledgerId, long place);
}
