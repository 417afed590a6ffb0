package io.plansim.internal.engine.worker.duckdb.memory;

import io.plansim.internal.estimate.ColumnEstimate;
import io.plansim.internal.estimate.Estimate;

/**
 * How some columns lie in a row of a hash table or a sort.
 *
 * @param fixed the bytes in the row itself, with its bits for NULL
 * @param heap the bytes of the texts that are too long for that
 */
record RowLayout(double fixed, double heap) {
  static final int BLOCK_BYTES = 256 * 1024;
  static final int POINTER_BYTES = 8;
  static final int TEXT_HEADER_BYTES = 16;

  private static final int LONGEST_INLINE_TEXT = 12;

  /** A hash table grows when two thirds of its places are taken. */
  private static final double PLACES_PER_ENTRY = 1.5;

  static RowLayout of(Estimate flow, int[] ids) {
    return of(flow, ids, false);
  }

  /** Before it groups or sorts, DuckDB shrinks each integer to the type that its bounds allow. */
  static RowLayout compressed(Estimate flow, int[] ids) {
    return of(flow, ids, true);
  }

  private static RowLayout of(Estimate flow, int[] ids, boolean compresses) {
    double fixed = Math.ceil((ids.length + 1) / 8.0);
    double heap = 0;
    for (int id : ids) {
      ColumnEstimate column = flow.column(id);
      if (!column.type().isFixedWidth()) {
        fixed += TEXT_HEADER_BYTES;
        heap += column.width() > LONGEST_INLINE_TEXT ? column.width() : 0;
      } else if (compresses && column.type().isInteger() && column.bounded()) {
        double bits = Math.log(column.max() - column.min() + 2) / Math.log(2);
        fixed += Math.min(column.type().widthBytes(), powerOfTwo(bits / Byte.SIZE));
      } else {
        fixed += column.type().widthBytes();
      }
    }
    return new RowLayout(fixed, heap);
  }

  double bytes() {
    return fixed + heap;
  }

  static double aligned(double bytes) {
    return Math.ceil(bytes / POINTER_BYTES) * POINTER_BYTES;
  }

  /** The table of pointers to so many entries. */
  static double pointers(double entries) {
    return powerOfTwo(entries * PLACES_PER_ENTRY) * POINTER_BYTES;
  }

  /** The least that is not below the value. */
  static double powerOfTwo(double value) {
    return value <= 1 ? 1 : Math.scalb(1.0, Math.getExponent(Math.nextDown(value)) + 1);
  }
}
