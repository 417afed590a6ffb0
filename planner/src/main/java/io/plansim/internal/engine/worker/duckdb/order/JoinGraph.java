package io.plansim.internal.engine.worker.duckdb.order;

import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.analysis.JoinCondition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The relations that one run of inner, semi and anti joins connects, and the conditions between
 * them. A set of relations is a bit mask.
 */
final class JoinGraph {
  static final int MOST_RELATIONS = Long.SIZE - 1;

  /**
   * One term of an inner join or filter, or the whole condition of a semi or anti join.
   *
   * @param left the relations of a comparison's first argument; 0 for another term
   * @param leftColumn with {@code rightColumn}, the columns whose distinct counts estimate it
   */
  record Link(
      List<Expr> terms,
      Join origin,
      long relations,
      long left,
      long right,
      Place leftColumn,
      Place rightColumn) {
    boolean isEdge() {
      return left != 0 && right != 0 && (left & right) == 0;
    }

    boolean isSemiOrAnti() {
      return origin.kind().isSemiOrAnti();
    }

    boolean connects(long first, long second) {
      return isEdge() && (left & ~first) == 0 && (right & ~second) == 0;
    }
  }

  /** A column, by its relation and its place in that relation's distinct counts. */
  record Place(int relation, int index) {}

  final List<LogicalNode> relations = new ArrayList<>();
  final List<Link> links = new ArrayList<>();
  final Join top;

  /** The right sides of semi and anti joins, which no cross product may take. */
  long subqueries;

  private final Predicate<Join> reorderable;
  private final List<LogicalNode> conditions = new ArrayList<>();
  private final Map<Integer, Integer> relationOfColumn = new HashMap<>();

  JoinGraph(LogicalNode root, Predicate<Join> reorderable) {
    this.reorderable = reorderable;
    this.top = (Join) underFilters(root);
    collect(root);
    if (relations.size() <= MOST_RELATIONS) {
      Set<Expr> seen = new HashSet<>();
      conditions.forEach(node -> addLinks(node, seen));
    }
  }

  static LogicalNode underFilters(LogicalNode node) {
    return node instanceof Filter filter ? underFilters(filter.input()) : node;
  }

  long all() {
    return (1L << relations.size()) - 1;
  }

  private void collect(LogicalNode node) {
    if (!(underFilters(node) instanceof Join join && reorderable.test(join))) {
      addRelation(node);
      return;
    }
    conditions.add(node);
    collect(node.inputs().get(0));
    if (node instanceof Join && join.kind().isSemiOrAnti()) {
      subqueries |= 1L << relations.size();
      addRelation(join.right());
    } else if (node instanceof Join) {
      collect(join.right());
    }
  }

  private void addRelation(LogicalNode node) {
    node.columns().forEach(id -> relationOfColumn.put(id, relations.size()));
    relations.add(node);
  }

  private void addLinks(LogicalNode node, Set<Expr> seen) {
    if (node instanceof Join join && join.kind().isSemiOrAnti()) {
      links.add(link(List.copyOf(JoinCondition.of(join).comparisons()), join));
      return;
    }
    Join origin = ((Join) underFilters(node)).with(JoinKind.INNER, Literal.TRUE);
    for (Expr term : node.expressions().get(0).conjuncts()) {
      if (seen.add(term)) {
        links.add(link(List.of(term), origin));
      }
    }
  }

  private Link link(List<Expr> terms, Join origin) {
    long read = relationsOf(Expr.and(terms));
    Place none = new Place(-1, -1);
    if (!(terms.get(0) instanceof Call first && first.op().isComparison())) {
      return new Link(terms, origin, read, 0, 0, none, none);
    }
    long left = 0;
    long right = 0;
    for (Expr term : terms) {
      left |= relationsOf(((Call) term).arg(0));
      right |= relationsOf(((Call) term).arg(1));
    }
    return left == 0 || right == 0
        ? new Link(terms, origin, read, 0, 0, none, none)
        : new Link(
            terms, origin, read, left, right, lastColumn(first.arg(0)), lastColumn(first.arg(1)));
  }

  private long relationsOf(Expr expr) {
    return expr.columns().stream()
        .mapToLong(id -> 1L << relationOfColumn.getOrDefault(id, 0))
        .reduce(0, (a, b) -> a | b);
  }

  private Place lastColumn(Expr expr) {
    if (expr instanceof ColumnRef column) {
      int relation = relationOfColumn.getOrDefault(column.id(), 0);
      return new Place(relation, Belief.placeOf(column.id(), relations.get(relation)));
    }
    List<Expr> args = expr instanceof Call call ? call.args() : List.of();
    return args.stream()
        .filter(arg -> !arg.columns().isEmpty())
        .reduce((first, last) -> last)
        .map(this::lastColumn)
        .orElse(new Place(-1, -1));
  }
}
