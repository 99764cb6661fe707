package io.riskdiag.core;

/** The order of ids and names: by code point, which is also the order of their UTF-8 bytes. */
public final class TextOrder {
  private TextOrder() {}

  public static int compare(String left, String right) {
    int shared = Math.min(left.length(), right.length());
    for (int i = 0; i < shared; i++) {
      if (left.charAt(i) != right.charAt(i)) {
        return left.codePointAt(i) - right.codePointAt(i);
      }
    }
    return left.length() - right.length();
  }
}
