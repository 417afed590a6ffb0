package io.plansim.internal.engine.clickhouse.rewrite;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.Block;
import io.plansim.internal.logical.Clause;
import io.plansim.internal.logical.Distinct;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Output;
import io.plansim.internal.logical.Project;
import io.plansim.internal.logical.QueryColumn;
import io.plansim.internal.logical.SetOperation;
import io.plansim.internal.logical.Sort;
import io.plansim.internal.logical.analysis.Predicates;
import io.plansim.internal.sql.clickhouse.Functions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Moves filters down as ClickHouse does. {@link JoinFilters} has its rules for joins. */
public final class FilterPlacement {
  /** Substitution through nested select lists could double a term's size at each. */
  private static final int LARGEST_MOVED_TERM = 10_000;

  private final Rewritten query;
  private final boolean fillsWithNulls;

  public FilterPlacement(Rewritten query, boolean fillsWithNulls) {
    this.query = query;
    this.fillsWithNulls = fillsWithNulls;
  }

  static LogicalNode over(LogicalNode node, Collection<Expr> terms) {
    return terms.isEmpty()
        ? node
        : new Filter(
            node, Expr.and(terms.stream().distinct().toList()), Clause.WHERE, node.position());
  }

  /** The node with these conjuncts applied as early as may be. */
  public LogicalNode push(LogicalNode node, List<Expr> terms) {
    if (query.isBuffer(node)) {
      return over(node.mapInputs(copy -> push(copy, List.of())), terms);
    }
    if (node instanceof Filter filter) {
      List<Expr> all = new ArrayList<>(Predicates.factorOr(filter.condition()).conjuncts());
      all.removeIf(this::isAlwaysTrue);
      all.addAll(terms);
      return push(filter.input(), all);
    }
    List<Expr> staying = new ArrayList<>(terms);
    if (node instanceof Join join) {
      JoinFilters filters = new JoinFilters(join, staying, query, fillsWithNulls);
      Join filtered = filters.join();
      return over(
          filtered.withSides(
              push(join.left(), filters.toLeft()), push(join.right(), filters.toRight())),
          staying);
    }
    if (node instanceof SetOperation operation && operation.kind() == SetOperation.Kind.UNION) {
      List<Expr> moving = take(staying, term -> true);
      return over(
          operation.mapInputs(branch -> push(branch, renamed(moving, operation, branch))), staying);
    }
    List<Expr> moving = passing(node, staying);
    return over(node.mapInputs(input -> push(input, moving)), staying);
  }

  private boolean isAlwaysTrue(Expr term) {
    if (term instanceof Expr.Literal literal) {
      return DefaultValues.isTrue(literal.value());
    }
    if (!fillsWithNulls
        && term instanceof Expr.Call call
        && call.name().equals(Op.IS_NOT_NULL.symbol())
        && call.arg(0) instanceof ColumnRef column) {
      QueryColumn.Origin origin = query.query().column(column.id()).origin();
      return origin != null && !origin.column().nullable();
    }
    return false;
  }

  /** Takes the terms that can go below a node, in the form that they have there. */
  private static List<Expr> passing(LogicalNode node, List<Expr> terms) {
    if (node instanceof Project project) {
      return through(project.outputs(), terms);
    }
    if (node instanceof Aggregate aggregate) {
      boolean plain =
          !aggregate.keys().isEmpty() && !aggregate.hasGroupingSets() && !aggregate.withTotals();
      return plain ? through(aggregate.keys(), terms) : List.of();
    }
    if (node instanceof Block || node instanceof Sort || node instanceof Distinct) {
      return take(terms, term -> true);
    }
    return List.of();
  }

  private static List<Expr> through(List<Output> outputs, List<Expr> terms) {
    Map<Integer, Expr> values = new HashMap<>();
    outputs.forEach(output -> values.put(output.id(), output.expr()));
    UnaryOperator<Expr> below =
        term -> term.substitute(column -> values.getOrDefault(column.id(), column));
    return take(
            terms,
            term ->
                term.columns().stream().allMatch(values::containsKey)
                    && isMovable(below.apply(term))
                    && size(below.apply(term)) <= Math.max(size(term), LARGEST_MOVED_TERM))
        .stream()
        .flatMap(term -> below.apply(term).conjuncts().stream())
        .toList();
  }

  private static List<Expr> renamed(List<Expr> terms, SetOperation operation, LogicalNode branch) {
    List<Integer> own = branch.columns();
    return terms.stream()
        .map(
            term ->
                term.substitute(
                    column -> new ColumnRef(own.get(operation.columns().indexOf(column.id())))))
        .toList();
  }

  /** Removes and gives the movable terms that pass a test. */
  static List<Expr> take(List<Expr> terms, Predicate<Expr> test) {
    List<Expr> taken = new ArrayList<>();
    terms.removeIf(term -> isMovable(term) && test.test(term) && taken.add(term));
    return taken;
  }

  private static boolean isMovable(Expr term) {
    return !Predicates.isVolatile(term)
        && !Rewritten.calls(term, Functions.ARRAY_JOIN)
        && !Rewritten.calls(term, Functions.ELEMENT);
  }

  public static long size(Expr expr) {
    return expr instanceof Expr.Call call
        ? 1 + call.args().stream().mapToLong(FilterPlacement::size).sum()
        : 1;
  }
}
