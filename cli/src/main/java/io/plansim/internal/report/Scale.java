package io.plansim.internal.report;

import io.plansim.internal.number.Saturating;
import io.plansim.internal.whatif.sweep.Axis;
import io.plansim.internal.whatif.sweep.Range;
import io.plansim.internal.whatif.sweep.Ticks;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Places the values of a range between 0 and 1: by ratio where it is wide, by difference where it
 * is narrow, and in equal cells where it has only a few values.
 */
final class Scale {
  private static final int MOST_CELLS = 16;

  private static final double WIDEST_LINEAR = 8;

  private final Range range;
  private final Axis axis;
  private final double low;
  private final double high;

  /** A log axis has no zero, so values up to {@code floor} all stand at its start. */
  Scale(Range range, double floor) {
    this.range = range;
    axis = range.axis();
    low = Math.max(floor, axis.magnitude(range.from()));
    high = Math.max(low, axis.magnitude(range.to()));
  }

  boolean hasCells() {
    return axis.isListed() || values() <= MOST_CELLS;
  }

  boolean isLogarithmic() {
    return !hasCells() && high / low > WIDEST_LINEAR;
  }

  private double values() {
    return (double) Saturating.add(range.to(), -Math.max(range.from(), -Long.MAX_VALUE)) + 1;
  }

  /** Where a region that starts at a position starts. */
  double edge(long position) {
    if (hasCells()) {
      return (double) (range.nearest(position) - range.from()) / values();
    }
    double value = Math.max(low, Math.min(high, axis.magnitude(position)));
    if (isLogarithmic()) {
      return (StrictMath.log(value) - StrictMath.log(low))
          / (StrictMath.log(high) - StrictMath.log(low));
    }
    return high == low ? 0 : (value - low) / (high - low);
  }

  /** Where a mark for a position stands. */
  double middle(long position) {
    return edge(position) + (hasCells() ? 0.5 / values() : 0);
  }

  /** Positions spread evenly over the scale. */
  List<Long> samples(int count) {
    long first = hasCells() ? range.from() : range.nearest(axis.positionOf(low));
    return Ticks.across(new Range(axis, first, range.to()), count).positions();
  }

  /** Round values, worth a label. */
  List<Long> landmarks(int most) {
    if (!isLogarithmic()) {
      return samples(hasCells() ? MOST_CELLS : 5);
    }
    int base = axis.bytesEach() > 0 || high / low < 1000 ? 2 : 10;
    int first = (int) Math.ceil(StrictMath.log(low) / StrictMath.log(base) - 1e-9);
    int last = (int) Math.floor(StrictMath.log(high) / StrictMath.log(base) + 1e-9);
    int stride = 1 + (last - first) / most;
    return IntStream.rangeClosed(first, last)
        .filter(power -> power % stride == 0)
        .mapToObj(power -> range.nearest(axis.positionOf(StrictMath.pow(base, power))))
        .toList();
  }
}
