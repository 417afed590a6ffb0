package io.plansim.internal.estimate;

import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * What a user knows better than the estimator about a named part of a query. Pins do not scale.
 *
 * @param rows the rows of a result; its bytes follow unless they are pinned too
 * @param bytes the bytes of a result; its rows follow unless they are pinned too
 * @param selectivity the share of rows that pass a named filter, or a predicate that calls the
 *     named function
 * @param fanOut the rows out per row in of a FLATTEN, PROCESS or REDUCE
 */
public record Pin(
    OptionalLong rows, OptionalLong bytes, OptionalDouble selectivity, OptionalDouble fanOut) {
  public static final Pin NONE =
      new Pin(
          OptionalLong.empty(),
          OptionalLong.empty(),
          OptionalDouble.empty(),
          OptionalDouble.empty());

  public boolean isEmpty() {
    return rows.isEmpty() && bytes.isEmpty() && selectivity.isEmpty() && fanOut.isEmpty();
  }

  public Pin withRows(long count) {
    return new Pin(OptionalLong.of(count), bytes, selectivity, fanOut);
  }

  public Pin withBytes(long size) {
    return new Pin(rows, OptionalLong.of(size), selectivity, fanOut);
  }

  public Pin withSelectivity(double share) {
    return new Pin(rows, bytes, OptionalDouble.of(share), fanOut);
  }

  public Pin withFanOut(double rowsPerRow) {
    return new Pin(rows, bytes, selectivity, OptionalDouble.of(rowsPerRow));
  }
}
