package io.plansim.internal.engine.worker.datafusion;

import io.plansim.internal.engine.worker.operator.GroupedValues;
import io.plansim.internal.engine.worker.operator.Need;
import io.plansim.internal.engine.worker.operator.Need.Holder;
import io.plansim.internal.engine.worker.operator.RowBuffer;
import io.plansim.internal.engine.worker.operator.RowBuffer.Overhead;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.AggregateCall;
import io.plansim.internal.number.Units;
import org.jspecify.annotations.Nullable;

/**
 * What DataFusion's operators hold. The figures were fitted to the smallest budget that succeeds
 * with spilling off.
 */
final class FusionMemory {
  private static final int GROUP_BYTES = 24;
  private static final int STATE_BYTES = 8;
  private static final int HASHED_ROW_BYTES = 40;

  // Measured on one and two partitions; each further one is taken to add what the second did.
  private static final Overhead TO_SPILL_GROUPS = new Overhead(2.0 * Units.MIB, 11.0 * Units.MIB);
  private static final Overhead TO_SPILL_ROWS = new Overhead(-15.0 * Units.MIB, 32.0 * Units.MIB);

  private FusionMemory() {}

  static RowBuffer ofSort(Estimate input) {
    return rows(Holder.SORT, input.rows(), Need.width(input), TO_SPILL_ROWS, true);
  }

  static RowBuffer ofTopN(Estimate input, long rowsNeeded) {
    double rows = Math.min(input.rows(), (double) rowsNeeded);
    return rows(Holder.SORT, rows, Need.width(input), TO_SPILL_ROWS, false);
  }

  static RowBuffer ofWindow(Estimate input) {
    return rows(Holder.WINDOW, input.rows(), Need.width(input), TO_SPILL_ROWS, false);
  }

  /** A join that sorts a side, or keeps it as it is. */
  static RowBuffer ofBufferedSide(Estimate side, boolean canSpill) {
    return rows(Holder.JOIN, side.rows(), Need.width(side), canSpill ? TO_SPILL_ROWS : null, false);
  }

  static RowBuffer ofHashTable(Estimate side) {
    return rows(Holder.JOIN, side.rows(), Need.width(side) + HASHED_ROW_BYTES, null, true);
  }

  static RowBuffer ofGroups(double groups, double keyWidth, int aggregates) {
    return groups(groups, keyWidth + (double) aggregates * STATE_BYTES + GROUP_BYTES, true);
  }

  /**
   * A DISTINCT call keeps its values for each group, and a call that collects keeps every row's.
   */
  static RowBuffer ofAggregate(Aggregate aggregate, Estimate input, Estimate output) {
    int[] keys = GroupedValues.keys(aggregate);
    RowBuffer plain = ofGroups(output.rows(), Need.width(input, keys), aggregate.calls().size());
    double more = 0;
    for (int[] ids : GroupedValues.distinctSets(aggregate)) {
      more += ofGroups(input.groups(ids), Need.width(input, ids), 0).ownBytes();
    }
    for (AggregateCall call : aggregate.calls()) {
      int[] values = GroupedValues.arguments(call);
      more +=
          switch (GroupedValues.of(call)) {
            case NOTHING -> 0;
            case ONE -> output.rows() * Math.max(0, Need.width(input, values) - STATE_BYTES);
            case LIST, TEXT, SAMPLE -> input.rows() * Need.width(input, values);
          };
    }
    return more == 0 ? plain : groups(plain.items(), plain.itemBytes(), false).plus(more);
  }

  private static RowBuffer groups(double groups, double bytes, boolean fitted) {
    return new RowBuffer(
        Holder.AGGREGATE, groups, "group", bytes, Overhead.NONE, TO_SPILL_GROUPS, fitted);
  }

  private static RowBuffer rows(
      Holder holder, double rows, double bytes, @Nullable Overhead floor, boolean fitted) {
    return new RowBuffer(holder, rows, "row", bytes, Overhead.NONE, floor, fitted);
  }
}
