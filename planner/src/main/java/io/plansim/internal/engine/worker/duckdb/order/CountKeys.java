package io.plansim.internal.engine.worker.duckdb.order;

import io.plansim.internal.engine.worker.duckdb.order.Belief.CountKey;
import io.plansim.internal.engine.worker.duckdb.release.Novelty;
import io.plansim.internal.engine.worker.duckdb.release.Rules;
import io.plansim.internal.engine.worker.duckdb.scan.Storage;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.Block;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Project;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.logical.Window;
import io.plansim.internal.logical.With;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How DuckDB finds a column's distinct count. Version 1.5 looks a column up by its place in its own
 * table, also where the list covers several tables. So a column may get another's count; estimates
 * only agree if that is kept.
 */
final class CountKeys {
  final boolean byColumn;

  /** Columns in the order in which DuckDB's binder meets them, which is a native scan's. */
  private final Set<Integer> bound = new LinkedHashSet<>();

  CountKeys(LogicalNode written, Rules rules) {
    this.byColumn = rules.has(Novelty.BOUNDED_ESTIMATES);
    for (LogicalNode node : written.all(LogicalNode.class)) {
      node.expressions().forEach(this::bind);
    }
  }

  private void bind(Expr expr) {
    if (expr instanceof ColumnRef column) {
      bound.add(column.id());
    } else if (expr instanceof Call call) {
      call.args().forEach(this::bind);
    }
  }

  /** The columns for which a scan has counts. A view selects them all. */
  List<Integer> columnsOf(Scan scan) {
    return Storage.isBehindView(scan) && !byColumn
        ? scan.columns()
        : bound.stream().filter(scan::provides).toList();
  }

  CountKey of(int column, LogicalNode node) {
    return new CountKey(column, byColumn ? -1 : Math.max(0, placeOf(column, node)));
  }

  /** Of the first column that an expression reads; null for a constant. */
  @Nullable CountKey ofFirst(Expr expr, LogicalNode node) {
    if (expr instanceof ColumnRef column) {
      return of(column.id(), node);
    }
    List<Expr> args = expr instanceof Call call ? call.args() : List.of();
    return args.stream()
        .map(arg -> ofFirst(arg, node))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** The place of a column in the table, select list or grouping that last named it. */
  private int placeOf(int column, LogicalNode node) {
    if (node instanceof Scan scan) {
      return columnsOf(scan).indexOf(column);
    } else if (node instanceof With with) {
      return placeOf(column, with.body());
    } else if (node instanceof Join join) {
      boolean onLeft = join.left().columnSet().get(column);
      return column == join.mark() ? 0 : placeOf(column, onLeft ? join.left() : join.right());
    } else if (node instanceof Aggregate group) {
      int place = group.columns().indexOf(column);
      return place < group.keys().size() ? place : place - group.keys().size();
    } else if (node instanceof Window window && !window.input().columnSet().get(column)) {
      return window.columns().indexOf(column) - window.input().columns().size();
    }
    boolean passesOn =
        node instanceof LogicalNode.Unary unary
            && !(node instanceof Project || node instanceof Block)
            && unary.input().columnSet().get(column);
    return passesOn ? placeOf(column, node.inputs().get(0)) : node.columns().indexOf(column);
  }
}
