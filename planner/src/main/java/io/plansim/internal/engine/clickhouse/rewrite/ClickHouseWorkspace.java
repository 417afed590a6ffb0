package io.plansim.internal.engine.clickhouse.rewrite;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.LogicalQuery;
import io.plansim.internal.logical.rewrite.Workspace;
import io.plansim.internal.settings.Session;
import io.plansim.internal.settings.Setting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What ClickHouse's passes over one statement keep beside its tree. */
final class ClickHouseWorkspace extends Workspace {

  /** See {@link Rewritten#repeated}. */
  final Set<Expr> repeated = new HashSet<>();

  /** How many correlated subqueries read a saved copy of the outer rows. */
  int buffers;

  /** See {@link Rewritten#beforehand}. */
  final List<LogicalNode> beforehand = new ArrayList<>();

  ClickHouseWorkspace(LogicalQuery query, Session session) {
    super(query, session);
  }

  /** Only across an equality of such columns does the engine carry a term. */
  boolean haveOneType(ColumnRef first, ColumnRef second) {
    Optional<String> one = declaredType(first);
    Optional<String> other = declaredType(second);
    return (one.isPresent() && other.isPresent())
        ? one.equals(other)
        : type(first.id()).equals(type(second.id()));
  }

  /** Whether two columns are declared with different types. */
  boolean differInType(ColumnRef first, ColumnRef second) {
    return declaredType(first).isPresent()
        && declaredType(second).isPresent()
        && !haveOneType(first, second);
  }

  private Optional<String> declaredType(ColumnRef column) {
    return Optional.ofNullable(columns().get(column.id()).origin())
        .flatMap(origin -> origin.column().clickHouse().type());
  }

  boolean isOn(Setting.Flag setting) {
    return session().current().get(setting);
  }
}
