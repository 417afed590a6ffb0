package io.plansim.internal.logical;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.plan.Arrangement;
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

  public Arrangement.KeyColumn key(int id, boolean descending) {
    return new Arrangement.KeyColumn(column(id).name(), column(id).type(), descending);
  }

  /** The order that a sort gives. */
  public List<Arrangement.KeyColumn> orderOf(Sort sort) {
    return sort.keys().stream()
        .takeWhile(key -> key.expr() instanceof Expr.ColumnRef)
        .map(key -> key(((Expr.ColumnRef) key.expr()).id(), key.descending()))
        .toList();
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
