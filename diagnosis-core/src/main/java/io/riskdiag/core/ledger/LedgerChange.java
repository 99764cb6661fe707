package io.riskdiag.core.ledger;

import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;

/**
 * What one slide did to one or more ledgers.
 *
 * @param longestRewind the longest run of one ledger's offsets that all had a duplicate
 */
public record LedgerChange(long duplicates, long longestRewind, long overrun, long jumps) {
  public static final LedgerChange NONE = new LedgerChange(0, 0, 0, 0);

  public LedgerChange plus(LedgerChange other) {
    return new LedgerChange(
        duplicates + other.duplicates,
        Math.max(longestRewind, other.longestRewind),
        overrun + other.overrun,
        jumps + other.jumps);
  }

  public void write(Encoder out) {
    if (out.flag(!equals(NONE))) {
      out.whole(duplicates);
      out.whole(longestRewind);
      out.whole(overrun);
      out.whole(jumps);
    }
  }

  public static LedgerChange read(Decoder in) {
    return in.flag() ? new LedgerChange(in.whole(), in.whole(), in.whole(), in.whole()) : NONE;
  }
}
