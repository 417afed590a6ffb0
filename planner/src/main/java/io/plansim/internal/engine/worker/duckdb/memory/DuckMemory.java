package io.plansim.internal.engine.worker.duckdb.memory;

import static io.plansim.internal.engine.worker.duckdb.memory.RowLayout.BLOCK_BYTES;
import static io.plansim.internal.engine.worker.duckdb.memory.RowLayout.POINTER_BYTES;
import static io.plansim.internal.engine.worker.operator.TableScan.ROW_GROUP_ROWS;

import com.google.common.primitives.Ints;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.engine.worker.duckdb.scan.Storage;
import io.plansim.internal.engine.worker.operator.GroupedValues;
import io.plansim.internal.engine.worker.operator.Need;
import io.plansim.internal.engine.worker.operator.Need.Holder;
import io.plansim.internal.engine.worker.operator.RowBuffer;
import io.plansim.internal.engine.worker.operator.RowBuffer.Overhead;
import io.plansim.internal.estimate.ColumnEstimate;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.logical.Ordering;
import io.plansim.internal.logical.Sort;
import io.plansim.internal.logical.Window;
import java.util.stream.IntStream;

/** The needs of DuckDB's scans, joins, sorts and windows. */
public final class DuckMemory {
  /** A column of a row group is written with a dictionary up to this many values. */
  private static final double MOST_DICTIONARY_VALUES = ROW_GROUP_ROWS / 5.0;

  /** A page of numbers, or of text, is held so many times: as read, and unpacked. */
  private static final double NUMBER_PAGE_COPIES = 1.4;

  private static final double TEXT_PAGE_COPIES = 1.1;

  /** Each thread fills blocks of its own in each of a join's partitions. */
  private static final int JOIN_PARTITIONS = 16;

  /** The blocks in each that its rows leave empty, and that stay in memory when it spills. */
  private static final double JOIN_IDLE_BLOCKS = 0.7;

  private static final double JOIN_PINNED_BLOCKS = 1.3;

  /** Long texts have blocks of their own, which makes it so many times as many. */
  private static final double JOIN_TEXT_FACTOR = 2.8;

  /** A sort holds its rows so many times while it merges them. */
  private static final double SORT_COPIES = 1.1;

  /** The row groups that each thread holds in order to spill. */
  private static final double SORT_ROW_GROUPS = 3;

  private static final double WINDOW_ROW_GROUPS = 1.4;
  private static final double WINDOW_THREAD_BLOCKS = 8;

  /** A heap is cut back only when it has twice the rows that are wanted. */
  private static final int HEAP_SLACK = 2;

  private DuckMemory() {}

  /** Each thread unpacks one row group of a Parquet file at a time, with one page for a column. */
  public static RowBuffer ofScan(Table table, Estimate read) {
    double rows = Math.min(read.rows(), ROW_GROUP_ROWS);
    double bytes = BLOCK_BYTES;
    boolean isNative = Storage.of(table) == Storage.NATIVE;
    for (int id : read.columnIds()) {
      ColumnEstimate column = read.column(id);
      boolean isText = !column.type().isFixedWidth();
      double value = isText ? column.width() + Integer.BYTES : column.type().widthBytes();
      double distinct = read.distinct(id);
      double page =
          distinct > MOST_DICTIONARY_VALUES
              ? rows * value
              : Math.min(rows * value, distinct * value + rows * Short.BYTES);
      bytes +=
          isNative
              ? BLOCK_BYTES
              : RowLayout.powerOfTwo(page) * (isText ? TEXT_PAGE_COPIES : NUMBER_PAGE_COPIES);
    }
    return new RowBuffer(Holder.SCAN, 0, "row", 0, new Overhead(0, bytes), null, !isNative);
  }

  public static RowBuffer ofHashTable(Estimate side) {
    RowLayout row = RowLayout.of(side, side.columnIds());
    double blocks =
        Math.min(JOIN_PARTITIONS, side.rows())
            * BLOCK_BYTES
            * (row.heap() > 0 ? JOIN_TEXT_FACTOR : 1);
    return new RowBuffer(
        Holder.JOIN,
        side.rows(),
        "row",
        row.bytes() + POINTER_BYTES,
        new Overhead(RowLayout.pointers(side.rows()), blocks * JOIN_IDLE_BLOCKS),
        new Overhead(0, blocks * JOIN_PINNED_BLOCKS),
        true);
  }

  /** A join that sorts a side, or keeps it as it is. */
  public static RowBuffer ofBufferedSide(Estimate side) {
    double row = RowLayout.of(side, side.columnIds()).bytes() + POINTER_BYTES;
    Overhead floor = new Overhead(0, SORT_ROW_GROUPS * ROW_GROUP_ROWS * row);
    return new RowBuffer(Holder.JOIN, side.rows(), "row", row, Overhead.NONE, floor, false);
  }

  /** What a correlated join keeps besides: its outer rows, and a table of their distinct keys. */
  public static double ofOuterRows(Estimate outer, int[] keys) {
    double groups = outer.groups(keys);
    return outer.rows() * Need.width(outer)
        + groups * (RowLayout.of(outer, keys).bytes() + POINTER_BYTES)
        + RowLayout.pointers(groups);
  }

  /** The result of a query that is computed once for several readers. */
  public static RowBuffer ofShared(Estimate result) {
    double row = Need.width(result);
    return new RowBuffer(
        Holder.SHARED, result.rows(), "row", row, Overhead.NONE, Overhead.NONE, true);
  }

  public static RowBuffer ofSort(Sort sort, Estimate input) {
    double row = sortedRow(input, GroupedValues.likeColumns(sort.expressions().stream()));
    Overhead floor = new Overhead(0, SORT_ROW_GROUPS * ROW_GROUP_ROWS * row);
    return new RowBuffer(
        Holder.SORT, input.rows(), "row", row * SORT_COPIES, Overhead.NONE, floor, true);
  }

  /** Each thread has a heap of its own, which cannot spill. */
  public static RowBuffer ofTopN(Estimate input, long rowsNeeded) {
    double rows = Math.min(input.rows(), (double) rowsNeeded);
    double row = Need.width(input);
    return new RowBuffer(
        Holder.SORT, rows, "row", row, new Overhead(0, HEAP_SLACK * rows * row), null, true);
  }

  /** It sorts by its partitions and order. */
  public static RowBuffer ofWindow(Window window, Estimate input) {
    Window.Over first = window.calls().get(0);
    int[] partition = GroupedValues.likeColumns(first.partitionBy().stream());
    int[] order = GroupedValues.likeColumns(first.orderBy().stream().map(Ordering::expr));
    double row = sortedRow(input, Ints.concat(partition, order));
    Overhead floor = new Overhead(0, WINDOW_ROW_GROUPS * ROW_GROUP_ROWS * row);
    Overhead blocks = new Overhead(0, WINDOW_THREAD_BLOCKS * BLOCK_BYTES);
    return new RowBuffer(Holder.WINDOW, input.rows(), "row", row, blocks, floor, true);
  }

  /** A key, a pointer, and the other columns. */
  private static double sortedRow(Estimate input, int[] keyIds) {
    RowLayout key = RowLayout.compressed(input, keyIds);
    int[] others =
        IntStream.of(input.columnIds()).filter(id -> !Ints.contains(keyIds, id)).toArray();
    return RowLayout.aligned(key.fixed())
        + key.heap()
        + POINTER_BYTES
        + RowLayout.compressed(input, others).bytes();
  }
}
