package io.plansim;

import io.plansim.internal.estimate.Sizes;
import java.util.function.UnaryOperator;

/**
 * What you know better than the estimator about a named part of a query. Pins do not scale, and
 * several of one name add up.
 */
public final class Pin {
  private final UnaryOperator<io.plansim.internal.estimate.Pin> change;

  private Pin(UnaryOperator<io.plansim.internal.estimate.Pin> change) {
    this.change = change;
  }

  /**
   * The rows of a result. Its bytes follow, unless they are pinned too.
   *
   * @param count from 0 up
   * @return the pin
   */
  public static Pin rows(long count) {
    require(count >= 0, "rows are a count from 0 up, not " + count);
    return new Pin(pin -> pin.withRows(count));
  }

  /**
   * The bytes of a result. Its rows follow, unless they are pinned too.
   *
   * @param size from 0 up
   * @return the pin
   */
  public static Pin bytes(long size) {
    require(size >= 0, "bytes are a size from 0 up, not " + size);
    return new Pin(pin -> pin.withBytes(size));
  }

  /**
   * The share of rows that pass a named filter, or a predicate that calls the named function.
   *
   * @param share from 0 to 1
   * @return the pin
   */
  public static Pin selectivity(double share) {
    require(share >= 0 && share <= 1, "a selectivity is a share from 0 to 1, not " + share);
    return new Pin(pin -> pin.withSelectivity(share));
  }

  /**
   * The rows out per row in of a FLATTEN, PROCESS or REDUCE.
   *
   * @param rowsPerRow from 0 up
   * @return the pin
   */
  public static Pin fanOut(double rowsPerRow) {
    require(
        Double.isFinite(rowsPerRow) && rowsPerRow >= 0,
        "a fan-out is a number from 0 up, not " + rowsPerRow);
    return new Pin(pin -> pin.withFanOut(rowsPerRow));
  }

  Sizes applyTo(Sizes sizes, String name) {
    return sizes.pinned(name, change.apply(sizes.pin(name)));
  }

  private static void require(boolean holds, String problem) {
    if (!holds) {
      throw PlanSimException.saying(problem);
    }
  }
}
