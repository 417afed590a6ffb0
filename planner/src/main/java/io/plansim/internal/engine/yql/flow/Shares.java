package io.plansim.internal.engine.yql.flow;

import io.plansim.internal.number.Saturating;

/** Proportions of sizes. */
public final class Shares {
  private Shares() {}

  /** {@code floor(value * part / whole)}, exact while the product fits. No whole counts as all. */
  public static long of(long value, long part, long whole) {
    if (part == whole || whole == 0) {
      return value;
    }
    long product = Saturating.multiply(value, part);
    return product < Long.MAX_VALUE
        ? product / whole
        : (long) ((double) value * (double) part / (double) whole);
  }

  /** A share from 0 to 1, rounded up so that only nothing becomes nothing. */
  public static long of(long value, double share) {
    return share >= 1 ? value : (long) Math.ceil((double) value * share);
  }
}
