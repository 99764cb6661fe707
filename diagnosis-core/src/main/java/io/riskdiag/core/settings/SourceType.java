package io.riskdiag.core.settings;

/** The kind of broker that holds the input. */
public enum SourceType {
  KAFKA,
  PULSAR
}
