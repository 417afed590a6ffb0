package io.plansim.internal.engine.worker.operator;

import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.estimate.ColumnEstimate;
import io.plansim.internal.estimate.Estimate;

/**
 * The memory that one operator wants, from the rows that will really reach it. No figure falls as
 * the threads or the tables grow, which sweeps rely on.
 */
public interface Need {
  /** The kinds of operator that hold memory. */
  enum Holder {
    SCAN("scan of"),
    JOIN("build side"),
    AGGREGATE("aggregate of"),
    SORT("sort of"),
    WINDOW("window over"),
    SHARED("shared result of");

    final String phrase;

    Holder(String phrase) {
      this.phrase = phrase;
    }
  }

  Holder holder();

  /** The rows or groups that it keeps. */
  double items();

  /** Whether this kind of operator was measured. */
  boolean fitted();

  /** What it takes to stay off the disk, while {@code busy} of the threads feed it. */
  long bytes(long threads, long busy);

  /** What it takes even if it spills all that it can. */
  long leastBytes(long threads, long busy);

  /** What it still holds while its output is read. */
  long keptBytes(long threads, long busy);

  /** The part of that which cannot go to disk. */
  long pinnedBytes(long threads, long busy);

  /** How {@link #bytes} comes about, in words. */
  String formula(long threads, long busy);

  /** The bytes that these columns of one row take in memory: a string has a header of 16. */
  static double width(Estimate flow, int[] columns) {
    double width = 0;
    for (int id : columns) {
      ColumnEstimate column = flow.column(id);
      ColumnType type = column.type();
      width += type.isFixedWidth() ? type.widthBytes() : 16 + column.width();
    }
    return width;
  }

  static double width(Estimate flow) {
    return width(flow, flow.columnIds());
  }
}
