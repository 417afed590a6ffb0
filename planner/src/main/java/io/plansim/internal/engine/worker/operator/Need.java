package io.plansim.internal.engine.worker.operator;

import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.estimate.ColumnEstimate;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.number.Units;

/**
 * The memory that one operator wants, from the rows that will really reach it.
 *
 * @param items the rows or groups that it keeps
 * @param unit "row" or "group"
 * @param fitted whether the bytes of one item were measured for this kind of operator
 */
public record Need(
    Holder holder, double items, String unit, double itemBytes, boolean canSpill, boolean fitted) {
  /** The kinds of operator that hold memory. */
  public enum Holder {
    JOIN("build side"),
    AGGREGATE("aggregate of"),
    SORT("sort of"),
    WINDOW("window over");

    final String phrase;

    Holder(String phrase) {
      this.phrase = phrase;
    }
  }

  private static final int STRING_HEADER_BYTES = 16;

  public long bytes() {
    return (long) (items * itemBytes);
  }

  /** With further bytes, which no measurement covers, spread over its items. */
  public Need plus(long more) {
    double count = Math.max(1, items);
    return more == 0
        ? this
        : new Need(holder, count, unit, itemBytes + (double) more / count, canSpill, false);
  }

  /** The bytes that these columns of one row take in memory. */
  public static double width(Estimate flow, int[] columns) {
    double width = 0;
    for (int id : columns) {
      ColumnEstimate column = flow.column(id);
      ColumnType type = column.type();
      width += type.isFixedWidth() ? type.widthBytes() : STRING_HEADER_BYTES + column.width();
    }
    return width;
  }

  public static double width(Estimate flow) {
    return width(flow, flow.columnIds());
  }

  String formula() {
    return Units.count(items, unit) + " × " + Units.bytes(itemBytes);
  }
}
