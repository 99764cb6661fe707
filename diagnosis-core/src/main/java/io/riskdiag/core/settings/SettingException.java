package io.riskdiag.core.settings;

/** A setting that is unknown or invalid. The message names it and says what to do. */
public final class SettingException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public SettingException(String message) {
    super(message);
  }
}
