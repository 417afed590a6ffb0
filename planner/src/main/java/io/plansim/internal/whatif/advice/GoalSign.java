package io.plansim.internal.whatif.advice;

/** The sign in a goal. */
enum GoalSign {
  EQUAL,
  OTHER,
  AT_MOST,
  BELOW;

  static GoalSign of(String sign) {
    return switch (sign) {
      case "!=" -> OTHER;
      case "<=", "≤" -> AT_MOST;
      case "<" -> BELOW;
      default -> EQUAL;
    };
  }

  boolean isBound() {
    return this == AT_MOST || this == BELOW;
  }

  /** What stands before the value in words. */
  String words() {
    return switch (this) {
      case EQUAL -> "";
      case OTHER -> "other than ";
      case AT_MOST -> "at most ";
      case BELOW -> "under ";
    };
  }

  /** For a bound: 0 if it is kept, else more the further it is passed. */
  double excess(double value, double bound) {
    boolean kept = this == BELOW ? value < bound : value <= bound;
    return kept ? 0 : 1 + (value - bound) / Math.max(1, Math.abs(bound));
  }

  /** For a word: letter case and the choice of {@code -}, {@code _} or a space do not count. */
  boolean accepts(String value, String wanted) {
    return alike(value, wanted) == (this == EQUAL);
  }

  static boolean alike(String one, String other) {
    return one.replaceAll("[-_ ]", "").equalsIgnoreCase(other.replaceAll("[-_ ]", ""));
  }
}
