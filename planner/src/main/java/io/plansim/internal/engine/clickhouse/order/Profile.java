package io.plansim.internal.engine.clickhouse.order;

import java.util.function.IntFunction;

/**
 * What ClickHouse believes of one input of a join.
 *
 * @param distinct the different values of a column, by its id; unknown if it has no statistics
 */
record Profile(BelievedCount rows, IntFunction<BelievedCount> distinct) {
  static final BelievedCount NO_STATISTICS = BelievedCount.unknown("it has no statistics");

  static Profile of(BelievedCount rows) {
    return new Profile(rows, id -> NO_STATISTICS);
  }

  static Profile unknown(String why) {
    return of(BelievedCount.unknown(why));
  }

  Profile withRows(BelievedCount other) {
    return new Profile(other, distinct);
  }

  /** No column has more values than there are rows. */
  Profile capped() {
    return !rows.isKnown()
        ? this
        : new Profile(
            rows,
            id -> {
              BelievedCount values = distinct.apply(id);
              return values.isKnown() ? values.atMost(rows) : values;
            });
  }

  /** The values of a join key. One with no statistics is taken to differ in every row. */
  BelievedCount valuesOf(int column) {
    BelievedCount values = distinct.apply(column);
    return values.isKnown() ? values : rows;
  }
}
