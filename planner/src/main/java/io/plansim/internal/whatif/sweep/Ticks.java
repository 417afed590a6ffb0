package io.plansim.internal.whatif.sweep;

import io.plansim.internal.simulate.Simulation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/** The values at which a plan diagram cuts one axis, rising. */
public record Ticks(Axis axis, List<Long> positions) {
  /** A range whose ends are further apart than this is cut into equal ratios, not equal steps. */
  private static final double WIDEST_LINEAR = 20;

  /** How far a framed range reaches past its outermost flips. */
  private static final double MARGIN = 4;

  /** At most {@code count} values, both ends among them; every value if there are no more. */
  public static Ticks across(Range range, int count) {
    Axis axis = range.axis();
    if (axis.isListed() || (double) range.to() - (double) range.from() < count) {
      return new Ticks(axis, LongStream.rangeClosed(range.from(), range.to()).boxed().toList());
    }
    double high = axis.magnitude(range.to());
    double low = axis.magnitude(range.from());
    boolean byRatio = low > 0 && high / low > WIDEST_LINEAR;
    List<Long> positions = new ArrayList<>(List.of(range.from()));
    for (int tick = 1; tick < count; tick++) {
      double share = tick / (count - 1.0);
      double value =
          byRatio
              ? StrictMath.pow(low, 1 - share) * StrictMath.pow(high, share)
              : low + (high - low) * share;
      long next = Math.max(axis.positionOf(value), positions.get(tick - 1) + 1);
      // Leave a value of its own to each tick still to come.
      positions.add(
          tick == count - 1 ? range.to() : Math.min(next, range.to() - (count - 1 - tick)));
    }
    return new Ticks(axis, List.copyOf(positions));
  }

  /**
   * The part of an axis worth drawing when the user gives no range: around its flips and its
   * current value. A whole range of 19 orders of magnitude would leave them a few cells.
   */
  public static Range framed(Simulation simulation, Range whole) {
    return whole.axis().isListed() ? whole : framed(Sweep.of(simulation, whole));
  }

  /** The same, for a range that is swept already. */
  public static Range framed(Sweep sweep) {
    Range whole = sweep.range();
    Axis axis = whole.axis();
    if (axis.isListed()) {
      return whole;
    }
    double[] landmarks =
        LongStream.concat(
                sweep.current().stream(),
                sweep.regions().stream().mapToLong(Sweep.Region::from).filter(from -> from > 1))
            .mapToDouble(axis::magnitude)
            .filter(value -> value > 0)
            .sorted()
            .toArray();
    if (landmarks.length == 0) {
      return whole;
    }
    return new Range(
        axis,
        whole.nearest(axis.positionOf(landmarks[0] / MARGIN)),
        whole.nearest(axis.positionOf(landmarks[landmarks.length - 1] * MARGIN)));
  }

  public int size() {
    return positions.size();
  }

  public long at(int index) {
    return positions.get(index);
  }

  /** The first tick at or above a position; {@link #size} if there is none. */
  public int indexOf(long position) {
    int found = Collections.binarySearch(positions, position);
    return found >= 0 ? found : -found - 1;
  }

  /** The tick nearest to where the query stands; -1 if that is outside the ticks. */
  public int nearestToToday(Simulation simulation) {
    OptionalLong now = axis.current(simulation);
    if (now.isEmpty() || now.getAsLong() < at(0) || now.getAsLong() > at(size() - 1)) {
      return -1;
    }
    int above = indexOf(now.getAsLong());
    boolean belowIsNearer =
        above > 0 && now.getAsLong() - at(above - 1) < at(above) - now.getAsLong();
    return belowIsNearer ? above - 1 : above;
  }
}
