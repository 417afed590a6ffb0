package io.plansim.internal.engine.worker.datafusion;

import com.google.common.collect.Range;
import io.plansim.internal.number.Saturating;

/**
 * What DataFusion believes of a column.
 *
 * @param nulls as in the table: no filter or join changes the count
 */
record ColumnBelief(Range<Double> range, long nulls) {
  /** Of a column that has bounds, but none that DataFusion can count between. */
  static final Range<Double> UNCOUNTED = Range.closed(-Double.MAX_VALUE, Double.MAX_VALUE);

  /**
   * Bounds of NULL, which sorts below every value, so that a join on them seems to give no rows.
   */
  static final ColumnBelief NULL_BOUNDS =
      new ColumnBelief(Range.singleton(Double.NEGATIVE_INFINITY), 0);

  boolean isCountable() {
    return !range.equals(UNCOUNTED) && !range.equals(NULL_BOUNDS.range);
  }

  ColumnBelief plus(ColumnBelief other) {
    return new ColumnBelief(range.span(other.range), Saturating.add(nulls, other.nulls));
  }
}
