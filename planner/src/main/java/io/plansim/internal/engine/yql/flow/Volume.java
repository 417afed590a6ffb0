package io.plansim.internal.engine.yql.flow;

import io.plansim.internal.estimate.Estimate;

/**
 * What a stage will really produce, rounded once for the rules.
 *
 * @param bytes the sum of its columns, with no overhead for rows
 */
public record Volume(Estimate estimate, long rows, long bytes) {
  public static Volume of(Estimate estimate) {
    return new Volume(estimate, estimate.rowCount(), estimate.bytes());
  }

  /** The bytes of so many rows of this width. */
  public long bytesOf(long rowCount) {
    return (long) ((double) rowCount * estimate.rowWidth());
  }
}
