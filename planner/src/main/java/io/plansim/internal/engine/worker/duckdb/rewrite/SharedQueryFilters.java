package io.plansim.internal.engine.worker.duckdb.rewrite;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Reread;
import io.plansim.internal.logical.With;
import java.util.ArrayList;
import java.util.List;

/** If every read of a shared query has a filter, the query keeps only the rows that pass one. */
final class SharedQueryFilters {
  private SharedQueryFilters() {}

  /** What reads a query comes first, since it may gain the filters that count here. */
  static LogicalNode push(DuckWorkspace workspace, LogicalNode node) {
    if (!(node instanceof With with)) {
      return node.mapInputs(input -> push(workspace, input));
    }
    LogicalNode body = push(workspace, with.body());
    LogicalNode definition = with.definition();
    List<Expr> filters = filtersOnReads(body, with.id());
    if (!filters.isEmpty() && filters.size() == reads(body, with.id()) && allFiltered(with)) {
      Expr any =
          new ExpressionRules(workspace)
              .simplify(OrFilters.ofOneTable(workspace.rules).extend(Expr.or(filters)));
      List<Expr> terms =
          any.conjuncts().stream().map(term -> OrFilters.inPairs(term.disjuncts())).toList();
      definition = DuckPushDown.pushAll(workspace, Filter.over(definition, terms));
    }
    return with.withInputs(List.of(push(workspace, definition), body));
  }

  /** DuckDB picks its candidates before it pushes any filter. */
  private static boolean allFiltered(With with) {
    return filtersOnReads(with.body(), with.id()).size() == reads(with.body(), with.id());
  }

  private static long reads(LogicalNode body, int source) {
    return body.all(Reread.class).stream().filter(read -> read.source() == source).count();
  }

  /** Over the columns of the definition. */
  private static List<Expr> filtersOnReads(LogicalNode body, int source) {
    List<Expr> filters = new ArrayList<>();
    for (Filter filter : body.all(Filter.class)) {
      if (filter.input() instanceof Reread read && read.source() == source) {
        filters.add(filter.condition().renamed(read.sourceIds()));
      }
    }
    return filters;
  }
}
