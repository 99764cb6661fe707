package io.riskdiag.model.parse;

import org.jspecify.annotations.Nullable;

/**
 * Gives the same string for a text that came before. Besides the allocation, that spares later
 * comparisons a look at the characters.
 */
final class RecentTexts {
  private static final int SLOTS = 256;
  private static final int LONGEST = 32;

  private final @Nullable String[] texts = new String[SLOTS];

  String of(char[] characters, int from, int length) {
    if (length == 0 || length > LONGEST) {
      return new String(characters, from, length);
    }
    int slot =
        (length
                + 7 * characters[from]
                + 31 * characters[from + length / 2]
                + 61 * characters[from + length - 1])
            & (SLOTS - 1);
    String text = texts[slot];
    int same = 0;
    if (text != null && text.length() == length) {
      while (same < length && text.charAt(same) == characters[from + same]) {
        same++;
      }
      if (same == length) {
        return text;
      }
    }
    text = new String(characters, from, length);
    texts[slot] = text;
    return text;
  }
}
