package io.plansim.internal.engine.yql.logical;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.engine.RowRange;
import java.util.List;

/**
 * One table of a read.
 *
 * @param cluster as written or set by USE; empty for the default cluster
 * @param rowRanges the ranges of a selector such as {@code [#10:#20]}; none for the whole table
 * @param keyRanged whether the path has a selector by key, such as {@code ["a":"b"]}
 * @param listed the table as the catalog has it, without {@code _other} or the columns of a hint
 */
public record TablePath(
    Table table, String cluster, List<RowRange> rowRanges, boolean keyRanged, Table listed) {
  public TablePath(Table table, String cluster, List<RowRange> rowRanges, boolean keyRanged) {
    this(table, cluster, rowRanges, keyRanged, table);
  }

  /** The same table with the columns that this read sees. */
  public TablePath seenAs(Table other) {
    return new TablePath(other, cluster, rowRanges, keyRanged, listed);
  }

  /** How many of the table's rows the row ranges select. */
  public long selectedRows(long tableRows) {
    return RowRange.selectedRows(rowRanges, tableRows);
  }
}
