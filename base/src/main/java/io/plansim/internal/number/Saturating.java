package io.plansim.internal.number;

/** Arithmetic on sizes and counts, which are never negative, that stops at the largest long. */
public final class Saturating {
  private Saturating() {}

  public static long add(long a, long b) {
    long sum = a + b;
    return sum < 0 ? Long.MAX_VALUE : sum;
  }

  public static long multiply(long a, long b) {
    long product = a * b;
    return Math.multiplyHigh(a, b) != 0 || product < 0 ? Long.MAX_VALUE : product;
  }

  /** The quotient rounded up. A divisor of 0 counts as 1. */
  public static long ceilDiv(long dividend, long divisor) {
    if (dividend <= divisor) {
      return Math.min(dividend, 1);
    }
    return (dividend - 1) / Math.max(divisor, 1) + 1;
  }

  public static long clamp(long value, long least, long most) {
    return Math.max(least, Math.min(value, most));
  }
}
