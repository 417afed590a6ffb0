package io.plansim.internal.engine.clickhouse.order;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a join after ordering.
 *
 * @param mayBeSwapped false if it never passed the optimizer
 * @param group how its group was ordered, on the topmost join of three or more inputs; else null
 * @param unmerged the same join if the tables of which the catalog does not say had no statistics;
 *     it gives null if there would be no such join
 */
public record Planned(
    BelievedCount left,
    BelievedCount right,
    boolean mayBeSwapped,
    @Nullable JoinGroup group,
    Supplier<@Nullable Planned> unmerged) {
  public static final String STATISTICS_ASSUMED =
      "tables are taken to have the column statistics that merges write; without them this would differ. Give columnStatistics in the catalog";

  /** Whether the optimizer would put the left side on the right. */
  public boolean leftIsSmaller() {
    return left.isKnown() && right.isKnown() && left.rows() < right.rows();
  }

  public BelievedCount side(int place) {
    return place == 0 ? left : right;
  }
}
