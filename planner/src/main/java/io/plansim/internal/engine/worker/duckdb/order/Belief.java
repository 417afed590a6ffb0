package io.plansim.internal.engine.worker.duckdb.order;

import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.Block;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Project;
import java.util.ArrayList;
import java.util.List;

/**
 * An operator, and the distinct counts that DuckDB holds for it. DuckDB looks a column up in that
 * list by its place in its own table, also where the list covers several tables. So a column may
 * get another's count; estimates only agree if that is kept.
 */
record Belief(Operator operator, List<Distinct> counts) {
  /**
   * A distinct count. Parquet files have none, so a table's columns all have its row count.
   *
   * @param counted whether DuckDB trusts it as a measured count
   */
  record Distinct(long values, boolean counted) {}

  long rows() {
    return operator.believedRows();
  }

  static List<Distinct> concat(List<Belief> parts) {
    List<Distinct> all = new ArrayList<>();
    parts.forEach(part -> all.addAll(part.counts));
    return all;
  }

  /** The place of a column in the table, select list or grouping that last named it. */
  static int placeOf(int column, LogicalNode node) {
    if (node instanceof Join join) {
      boolean onLeft = join.left().columns().contains(column);
      return column == join.mark() ? 0 : placeOf(column, onLeft ? join.left() : join.right());
    }
    if (node instanceof Aggregate group) {
      int place = group.columns().indexOf(column);
      return place < group.keys().size() ? place : place - group.keys().size();
    }
    boolean passesOn =
        node instanceof LogicalNode.Unary unary
            && !(node instanceof Project || node instanceof Block)
            && unary.input().columns().contains(column);
    return passesOn ? placeOf(column, node.inputs().get(0)) : node.columns().indexOf(column);
  }
}
