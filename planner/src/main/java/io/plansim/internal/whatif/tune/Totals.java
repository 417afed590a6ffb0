package io.plansim.internal.whatif.tune;

import io.plansim.internal.cost.TotalCost;
import io.plansim.internal.number.Saturating;

/**
 * The modelled cost of some queries, or of one.
 *
 * @param jobMemoryBytes the most that any job holds
 * @param longestSeconds the wall time of the slowest query
 */
public record Totals(double slotSeconds, long jobs, long jobMemoryBytes, double longestSeconds) {
  static final Totals NONE = new Totals(0, 0, 0, 0);

  static Totals of(TotalCost cost) {
    return new Totals(
        cost.slotSeconds(), cost.work().jobs(), cost.work().jobMemoryBytes(), cost.wallSeconds());
  }

  Totals plus(Totals other) {
    return new Totals(
        slotSeconds + other.slotSeconds,
        Saturating.add(jobs, other.jobs),
        Math.max(jobMemoryBytes, other.jobMemoryBytes),
        Math.max(longestSeconds, other.longestSeconds));
  }

  /**
   * How much more it takes than before, as a share, of slot time or wall time, whichever is worse.
   */
  public double lossOn(Totals before) {
    return Math.max(
        growth(before.slotSeconds, slotSeconds), growth(before.longestSeconds, longestSeconds));
  }

  /**
   * How much less it takes than before, as a share, of slot time or wall time, whichever is better.
   */
  public double gainOn(Totals before) {
    return -Math.min(
        growth(before.slotSeconds, slotSeconds), growth(before.longestSeconds, longestSeconds));
  }

  /** Whether no figure is below the other's by more than a share. */
  boolean hasNoEdgeOn(Totals other, double share) {
    double least = 1 - share;
    return slotSeconds >= other.slotSeconds * least
        && longestSeconds >= other.longestSeconds * least
        && (double) jobMemoryBytes >= (double) other.jobMemoryBytes * least;
  }

  private static double growth(double before, double after) {
    return before == after ? 0 : after / before - 1;
  }
}
