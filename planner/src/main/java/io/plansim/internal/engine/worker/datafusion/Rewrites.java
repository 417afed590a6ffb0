package io.plansim.internal.engine.worker.datafusion;

import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.LogicalQuery;
import io.plansim.internal.logical.Subquery;
import io.plansim.internal.logical.analysis.Decorrelator;
import io.plansim.internal.logical.analysis.Evaluator;
import io.plansim.internal.logical.analysis.JoinCondition;
import io.plansim.internal.logical.analysis.Predicates;
import io.plansim.internal.logical.rewrite.Pass;
import io.plansim.internal.logical.rewrite.Workspace;
import io.plansim.internal.settings.Session;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * DataFusion's logical rewrites: subqueries become joins, filters move down, products are avoided.
 */
final class Rewrites {
  private static final List<Pass<Workspace>> PASSES =
      List.of(
          Pass.foldingConstants(Evaluator.TRUNCATING),
          Pass.ofTree("decorrelation", Rewrites::decorrelate),
          Pass.ofTree("filter pushdown", new FusionPushDown()::apply),
          Pass.ofTree("cross join elimination", Rewrites::avoidProducts),
          Pass.ofTree("filter pushdown", new FusionPushDown()::apply));

  private Rewrites() {}

  static LogicalQuery apply(LogicalQuery written, Session session) {
    return written.withRoot(Pass.runAll(PASSES, new Workspace(written, session), written.root()));
  }

  /** IN and EXISTS are joined before any scalar subquery. */
  private static LogicalNode decorrelate(LogicalNode root) {
    LogicalNode ordered =
        root.rewrite(
            node -> Subquery.sunk(node, (upper, lower) -> upper.filters() && !lower.filters()));
    return Decorrelator.apply(ordered).rewrite(Rewrites::withPlainKind);
  }

  /** Version 44 has no join for a scalar subquery, nor one that minds the NULLs of NOT IN. */
  private static LogicalNode withPlainKind(LogicalNode node) {
    if (node instanceof Join join && join.kind() == JoinKind.SINGLE) {
      return join.with(JoinKind.LEFT, join.condition());
    }
    return node instanceof Join join && join.kind() == JoinKind.NULL_AWARE_ANTI
        ? join.with(JoinKind.LEFT_ANTI, join.condition())
        : node;
  }

  /** Inner joins keep their written order, except that a table waits until it has an equality. */
  private static LogicalNode avoidProducts(LogicalNode node) {
    if (!isWrittenInnerJoin(node)) {
      return node.mapInputs(Rewrites::avoidProducts);
    }
    List<LogicalNode> waiting = new ArrayList<>();
    List<Join> joins = new ArrayList<>();
    flatten(node, waiting, joins);
    List<Expr> terms = new ArrayList<>();
    joins.forEach(join -> terms.addAll(join.condition().conjuncts()));
    LogicalNode joined = waiting.remove(0);
    BitSet seen = joined.columnSet();
    for (Join written : joins) {
      Expr open = Expr.and(terms);
      LogicalNode next =
          waiting.stream()
              .filter(table -> hasEquality(open, seen, table.columnSet()))
              .findFirst()
              .orElse(waiting.get(0));
      waiting.removeIf(table -> table == next);
      seen.or(next.columnSet());
      List<Expr> ready = terms.stream().filter(term -> Predicates.readsOnly(term, seen)).toList();
      terms.removeAll(ready);
      joined =
          Join.of(
              joined,
              next,
              ready.isEmpty() ? JoinKind.CROSS : JoinKind.INNER,
              Expr.and(ready),
              written.position());
    }
    return joined;
  }

  private static boolean hasEquality(Expr condition, BitSet left, BitSet right) {
    return JoinCondition.of(condition, left, right).comparisons().stream()
        .anyMatch(call -> call.is(Op.EQ));
  }

  private static boolean isWrittenInnerJoin(LogicalNode node) {
    return node instanceof Join join
        && join.kind().isInnerOrCross()
        && join.syntax() != Join.Syntax.SUBQUERY;
  }

  private static void flatten(LogicalNode node, List<LogicalNode> tables, List<Join> joins) {
    if (isWrittenInnerJoin(node)) {
      node.inputs().forEach(input -> flatten(input, tables, joins));
      joins.add((Join) node);
    } else {
      tables.add(avoidProducts(node));
    }
  }
}
