package io.plansim.internal.logical;

import java.util.List;

/**
 * One statement.
 *
 * @param root an {@link Insert}, or the outermost {@link Block}
 * @param columns every column of the statement, by id
 */
public record LogicalQuery(LogicalNode root, List<QueryColumn> columns) {
  public LogicalQuery {
    columns = List.copyOf(columns);
  }

  public QueryColumn column(int id) {
    return columns.get(id);
  }

  public LogicalQuery withRoot(LogicalNode newRoot) {
    return new LogicalQuery(newRoot, columns);
  }

  /** The tree, one operator a line. */
  @Override
  public String toString() {
    return new LogicalPrinter(this).tree(root);
  }
}
