package io.plansim.internal.engine.clickhouse.rewrite;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.expr.Op;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Output;
import io.plansim.internal.logical.Project;
import io.plansim.internal.logical.Subquery;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Takes subqueries out of expressions. An independent one runs beforehand and leaves a constant or
 * a set; a correlated one becomes a join.
 */
public final class Subqueries {
  private final CorrelatedSubquery.Context context;
  private final Map<Position, Expr.Parameter> results = new HashMap<>();
  private final List<LogicalNode> beforehand = new ArrayList<>();

  public Subqueries(CorrelatedSubquery.Context context) {
    this.context = context;
  }

  /** The independent subqueries in the order in which they run, then the main query. */
  public List<LogicalNode> takeOut(LogicalNode root) {
    LogicalNode main = rewrite(root);
    beforehand.add(main);
    return beforehand;
  }

  private LogicalNode rewrite(LogicalNode written) {
    LogicalNode node =
        (written instanceof Filter filter ? belowSubqueries(filter) : written)
            .mapInputs(this::rewrite);
    if (!(node instanceof Subquery subquery)) {
      return node;
    }
    return subquery.isCorrelated()
        ? new CorrelatedSubquery(subquery, context).toJoin()
        : independent(subquery);
  }

  /** The outer rows are filtered before a correlated subquery sees them. */
  private static LogicalNode belowSubqueries(Filter filter) {
    if (!(filter.input() instanceof Subquery subquery)
        || !subquery.isCorrelated()
        || subquery.filters()) {
      return filter;
    }
    Map<Boolean, List<Expr>> readsResult =
        filter.condition().conjuncts().stream()
            .collect(Collectors.partitioningBy(term -> term.columns().get(subquery.result())));
    LogicalNode outer =
        FilterPlacement.over(subquery.input(), readsResult.getOrDefault(false, List.of()));
    return FilterPlacement.over(
        subquery.withInputs(List.of(outer, subquery.query())),
        readsResult.getOrDefault(true, List.of()));
  }

  private LogicalNode independent(Subquery subquery) {
    // A named subquery that is used twice runs once.
    Expr.Parameter result = results.get(subquery.query().position());
    if (result == null) {
      result = new Expr.Parameter(results.size());
      results.put(subquery.query().position(), result);
      beforehand.add(subquery.query());
    }
    List<Expr> operands = new ArrayList<>(subquery.operands());
    operands.add(result);
    Expr value =
        operands.size() == 1 ? result : new Expr.Call(Op.FUNCTION, Rewritten.IN_SET, operands);
    if (subquery.filters()) {
      boolean negated =
          subquery.kind() == Subquery.Kind.NOT_IN || subquery.kind() == Subquery.Kind.NOT_EXISTS;
      return FilterPlacement.over(
          subquery.input(), List.of(negated ? Expr.call(Op.NOT, value) : value));
    }
    return extended(subquery.input(), new Output(subquery.result(), value));
  }

  static Project extended(LogicalNode input, Output added) {
    List<Output> outputs = passedOn(input.columns());
    outputs.add(added);
    return new Project(input, outputs, input.position());
  }

  static List<Output> passedOn(Collection<Integer> ids) {
    return ids.stream()
        .distinct()
        .map(id -> new Output(id, new ColumnRef(id)))
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
