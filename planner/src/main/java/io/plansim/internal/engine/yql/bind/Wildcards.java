package io.plansim.internal.engine.yql.bind;

/** LIKE patterns, matched without backtracking blow-up. */
final class Wildcards {
  private Wildcards() {}

  static boolean matches(String pattern, String text) {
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
