package io.plansim.internal.plan;

/** How a measured value must stand to its bound. */
public enum Relation {
  AT_MOST("≤", ">"),
  BELOW("<", "≥"),
  AT_LEAST("≥", "<"),
  ABOVE(">", "≤");

  private final String whenHeld;
  private final String whenFailed;

  Relation(String whenHeld, String whenFailed) {
    this.whenHeld = whenHeld;
    this.whenFailed = whenFailed;
  }

  public boolean test(long measured, long bound) {
    if (measured == bound) {
      return this == AT_MOST || this == AT_LEAST;
    }
    return (measured < bound) == (this == AT_MOST || this == BELOW);
  }

  public boolean test(double measured, double bound) {
    return test(measured < bound ? 0L : 1L, bound < measured ? 0L : 1L);
  }

  /** The sign that truly stands between the two values. */
  public String symbol(boolean held) {
    return held ? whenHeld : whenFailed;
  }
}
