package io.plansim.internal.engine.worker.datafusion;

import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.analysis.JoinCondition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/**
 * Rebuilds each run of inner joins in written order, except that a table waits until it has an
 * equality. Every other term goes back above the joins.
 */
final class CrossJoins {
  private final Predicate<Join> isBehindProjection;

  private CrossJoins(Predicate<Join> isBehindProjection) {
    this.isBehindProjection = isBehindProjection;
  }

  static LogicalNode eliminate(LogicalNode root, Predicate<Join> isBehindProjection) {
    return new CrossJoins(isBehindProjection).rebuilt(root);
  }

  private LogicalNode rebuilt(LogicalNode node) {
    if (node instanceof Filter filter && isInner(filter.input())) {
      return rebuilt((Join) filter.input(), filter.condition().conjuncts());
    }
    return isInner(node) ? rebuilt((Join) node, List.of()) : node.mapInputs(this::rebuilt);
  }

  private LogicalNode rebuilt(Join top, List<Expr> above) {
    List<LogicalNode> waiting = new ArrayList<>();
    List<Join> joins = new ArrayList<>();
    flatten(top, waiting, joins);
    List<Expr> terms = new ArrayList<>();
    joins.forEach(join -> terms.addAll(join.condition().conjuncts()));
    terms.addAll(above);
    LogicalNode joined = waiting.remove(0);
    BitSet seen = joined.columnSet();
    for (Join written : joins) {
      LogicalNode next =
          waiting.stream()
              .filter(table -> !keys(terms, seen, table).isEmpty())
              .findFirst()
              .orElse(waiting.get(0));
      waiting.removeIf(table -> table == next);
      List<Expr> keys = keys(terms, seen, next);
      terms.removeAll(keys);
      seen.or(next.columnSet());
      JoinKind kind = keys.isEmpty() ? JoinKind.CROSS : JoinKind.INNER;
      joined = Join.of(joined, next, kind, Expr.and(keys), written.position());
    }
    return Filter.over(joined, terms);
  }

  private static List<Expr> keys(List<Expr> terms, BitSet left, LogicalNode right) {
    BitSet own = right.columnSet();
    return terms.stream()
        .filter(term -> term.is(Op.EQ) && !JoinCondition.of(term, left, own).equalities().isEmpty())
        .distinct()
        .toList();
  }

  private static boolean isInner(LogicalNode node) {
    return node instanceof Join join && join.kind().isInnerOrCross();
  }

  private void flatten(Join join, List<LogicalNode> tables, List<Join> joins) {
    for (LogicalNode input : join.inputs()) {
      if (isInner(input) && !isBehindProjection.test((Join) input)) {
        flatten((Join) input, tables, joins);
      } else {
        tables.add(rebuilt(input));
      }
    }
    joins.add(join);
  }
}
