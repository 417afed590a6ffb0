package io.plansim.internal.whatif.advice;

import io.plansim.internal.whatif.sweep.Axis;
import io.plansim.internal.whatif.sweep.Range;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.LongPredicate;

/** Values as people would type them: 4G rather than 3,999,999,872. */
public final class Rounding {
  /** The most that rounding may add to a value or take from it. */
  private static final double SLACK = 0.25;

  private static final int FINEST_LEVEL = 12;

  private Rounding() {}

  /** The roundest value from a threshold on, upwards or downwards, that still does what it does. */
  public static long past(long threshold, boolean upwards, Range legal, LongPredicate serves) {
    Axis axis = legal.axis();
    double value = axis.magnitude(threshold);
    if (axis.isListed() || value <= 0) {
      return threshold;
    }
    long tried = -1;
    for (int level = 0; level <= FINEST_LEVEL; level++) {
      BigDecimal grain = grain(value, level, axis.unit().equals("bytes"));
      double round =
          BigDecimal.valueOf(value)
              .divide(grain, 0, upwards ? RoundingMode.CEILING : RoundingMode.FLOOR)
              .multiply(grain)
              .doubleValue();
      long position = axis.positionOf(round);
      boolean near = Math.abs(round - value) <= SLACK * value;
      if (near && position != tried && legal.contains(position) && serves.test(position)) {
        return position;
      }
      tried = near ? position : tried;
    }
    return threshold;
  }

  /** Bytes go by powers of two; other numbers by 100, 50, 10, 5, 1 and so on. */
  private static BigDecimal grain(double value, int level, boolean bytes) {
    if (bytes) {
      return BigDecimal.valueOf(1L << Math.max(0, Math.min(62, Math.getExponent(value)) - level));
    }
    int exponent = (int) Math.floor(StrictMath.log10(value)) - (level + 1) / 2;
    return BigDecimal.valueOf(level % 2 == 0 ? 1 : 5).scaleByPowerOfTen(exponent);
  }
}
