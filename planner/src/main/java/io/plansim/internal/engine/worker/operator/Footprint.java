package io.plansim.internal.engine.worker.operator;

import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.AggregateCall;
import java.util.BitSet;
import java.util.List;

/**
 * What a target's operators hold beside the columns themselves, in bytes. The figures were fitted
 * to the smallest budget that succeeds with spilling off.
 *
 * @param joinsSpill whether a join whose build side does not fit goes to disk, rather than fail
 * @param capsSpill whether {@code spill_bytes} limits the spill files, other than by being 0
 */
public record Footprint(
    int sortedRow,
    int group,
    int aggregateState,
    int hashedRow,
    boolean joinsSpill,
    boolean capsSpill,
    SpillFloor spillFloor) {

  /** The least memory in which an operator can spill. */
  public interface SpillFloor {
    long bytes(Need.Holder holder, long threads);
  }

  public Need ofSort(Estimate input) {
    return sorted(Need.Holder.SORT, input.rows(), input, true);
  }

  public Need ofTopN(Estimate input, long rowsNeeded) {
    return sorted(Need.Holder.SORT, Math.min(input.rows(), (double) rowsNeeded), input, false);
  }

  public Need ofWindow(Estimate input) {
    return sorted(Need.Holder.WINDOW, input.rows(), input, false);
  }

  /** A join that sorts a side, or keeps it as it is. */
  public Need ofBufferedSide(Estimate side, boolean canSpill) {
    return new Need(
        Need.Holder.JOIN, side.rows(), "row", Need.width(side) + sortedRow, canSpill, false);
  }

  public Need ofHashTable(Estimate side) {
    return new Need(
        Need.Holder.JOIN, side.rows(), "row", Need.width(side) + hashedRow, joinsSpill, true);
  }

  public Need ofGroups(double groups, double keyWidth, int aggregates) {
    double bytes = keyWidth + (double) aggregates * aggregateState + group;
    return new Need(Need.Holder.AGGREGATE, groups, "group", bytes, true, true);
  }

  /** Each DISTINCT call keeps its own table of the keys with its arguments. */
  public Need ofAggregate(Aggregate aggregate, Estimate input, Estimate output) {
    BitSet keys = new BitSet();
    aggregate.keys().forEach(key -> key.expr().addColumnsTo(keys));
    Need plain = ofGroups(output.rows(), keyWidth(aggregate, input), aggregate.calls().size());
    if (!aggregate.hasDistinctCall()) {
      return plain;
    }
    double groups = plain.items();
    double bytes = (double) plain.bytes();
    for (List<Expr> args :
        aggregate.calls().stream()
            .filter(AggregateCall::distinct)
            .map(AggregateCall::args)
            .distinct()
            .toList()) {
      BitSet columns = (BitSet) keys.clone();
      args.forEach(arg -> arg.addColumnsTo(columns));
      int[] ids = columns.stream().toArray();
      Need own = ofGroups(input.groups(ids), Need.width(input, ids), 0);
      groups += own.items();
      bytes += (double) own.bytes();
    }
    return new Need(
        Need.Holder.AGGREGATE, groups, "group", bytes / Math.max(1, groups), true, false);
  }

  /** A computed key is taken to be as wide as the first column that it reads. */
  private static double keyWidth(Aggregate aggregate, Estimate input) {
    return Need.width(
        input,
        aggregate.keys().stream().mapToInt(key -> key.expr().columns().nextSetBit(0)).toArray());
  }

  private Need sorted(Need.Holder holder, double rows, Estimate input, boolean fitted) {
    return new Need(holder, rows, "row", Need.width(input) + sortedRow, true, fitted);
  }
}
