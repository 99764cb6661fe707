package io.riskdiag.cli.demo;

/** What is wrong with a simulated merchant, and how long before the present it began. */
enum Fault {
  NONE("steady", 0),
  /** Early enough for three strikes before the backfill ends. */
  LOSS("lossy-bakery", 35),
  RETRIES("retrying-taxi", 7),
  REPLAY("replaying-hotel", 7),
  OVERRUN("overrunning-garage", 7),
  JUMP("jumping-kiosk", 3),
  BACKLOG("lagging-market", 7),
  STALL("stalled-pharmacy", 6),
  DECLINES("declining-casino", 7),
  DECLINE_RUNS("stumbling-florist", 4),
  SLOWNESS("slow-ferry", 7),
  SCORE("risky-jeweller", 1);

  final String merchantId;
  final int minutesAgo;

  Fault(String merchantId, int minutesAgo) {
    this.merchantId = merchantId;
    this.minutesAgo = minutesAgo;
  }
}
