package io.riskdiag.core.settings;

/**
 * The declaration of one setting.
 *
 * @param defaultText the default, as a user would write it; empty for none
 */
public record Setting<T>(String key, String defaultText, ValueType<T> type, String description) {

  /**
   * @throws SettingException if the text is invalid
   */
  public T parse(String text) {
    T value = type.parse(text.strip());
    if (value == null) {
      throw new SettingException(key + " must be " + type.wanted() + ", but is \"" + text + "\"");
    }
    return value;
  }
}
