package io.riskdiag.model;

/** Risk tiers, lowest first. Only a command enters or leaves {@code BLOCKED}. */
public enum Tier {
  LOW,
  MEDIUM,
  HIGH,
  BLOCKED;

  public boolean isAbove(Tier other) {
    return compareTo(other) > 0;
  }

  public Tier up() {
    return values()[ordinal() + 1];
  }

  public Tier down() {
    return values()[ordinal() - 1];
  }
}
