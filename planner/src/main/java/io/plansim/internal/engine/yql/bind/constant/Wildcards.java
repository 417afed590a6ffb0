package io.plansim.internal.engine.yql.bind.constant;

/** LIKE patterns, matched without backtracking blow-up. */
public final class Wildcards {
  private Wildcards() {}

  public static boolean matches(String pattern, String text) {
    int inPattern = 0;
    int afterPercent = -1;
    int resume = 0;
    for (int inText = 0; inText < text.length(); ) {
      boolean more = inPattern < pattern.length();
      char wanted = more ? pattern.charAt(inPattern) : 0;
      if (more && wanted == '%') {
        afterPercent = ++inPattern;
        resume = inText;
      } else if (more && (wanted == '_' || wanted == text.charAt(inText))) {
        inPattern++;
        inText++;
      } else if (afterPercent >= 0) {
        inPattern = afterPercent;
        inText = ++resume;
      } else {
        return false;
      }
    }
    return pattern.substring(inPattern).chars().allMatch(rest -> rest == '%');
  }
}
