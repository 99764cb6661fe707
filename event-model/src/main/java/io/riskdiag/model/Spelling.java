package io.riskdiag.model;

import java.util.Locale;
import java.util.regex.Pattern;

/** How constants are spelt in JSON and in settings. */
public final class Spelling {
  private static final Pattern WORD_START = Pattern.compile("_(.)");

  private Spelling() {}

  /** {@code MERCHANT_ID} gives {@code merchantId}. */
  public static String camelCase(Enum<?> constant) {
    return WORD_START
        .matcher(constant.name().toLowerCase(Locale.ROOT))
        .replaceAll(start -> start.group(1).toUpperCase(Locale.ROOT));
  }

  /** {@code PER_BATCH} gives {@code per-batch}. */
  public static String kebabCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
