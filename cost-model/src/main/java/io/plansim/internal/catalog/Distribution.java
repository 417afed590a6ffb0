package io.plansim.internal.catalog;

import java.util.List;

/**
 * How unevenly a column's values are spread.
 *
 * @param frequent some values, with the share of all rows that holds each
 * @param histogram rising values, from the least to the greatest, with equally many rows between
 *     each two; NULLs are not counted
 */
public record Distribution(List<Frequent> frequent, List<Bound> histogram) {
  public static final Distribution EVEN = new Distribution(List.of(), List.of());

  public record Frequent(Bound value, double share) {}

  public Distribution {
    frequent = List.copyOf(frequent);
    histogram = List.copyOf(histogram);
  }

  /** The share of the most frequent value; 0 if none is listed. */
  public double topShare() {
    return frequent.isEmpty()
        ? 0
        : frequent.stream().mapToDouble(Frequent::share).max().orElseThrow();
  }

  /** The share of all rows that hold one of the frequent values. */
  public double frequentShare() {
    return Math.min(1, frequent.stream().mapToDouble(Frequent::share).sum());
  }
}
