package io.riskdiag.core.slide;

/** How upstream numbers its records. */
public enum Numbering {
  /** Each batch has its own offsets and its own ledger. */
  PER_BATCH,
  /** Offsets run on across batches, and the merchant has one ledger. */
  CONTINUOUS;

  public String ledgerId(String batchId) {
    return this == PER_BATCH ? batchId : LedgerEvents.CONTINUOUS;
  }
}
