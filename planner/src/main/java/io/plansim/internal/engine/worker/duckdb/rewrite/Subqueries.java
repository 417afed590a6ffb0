package io.plansim.internal.engine.worker.duckdb.rewrite;

import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.AggregateCall;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Output;
import io.plansim.internal.logical.Project;
import io.plansim.internal.logical.RowLimit;
import io.plansim.internal.logical.Subquery;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns subqueries into joins as DuckDB's binder does. A correlated one is joined with the distinct
 * outer values that it reads (a "delim join"), and so runs once for all of them.
 */
final class Subqueries {
  private final Workspace workspace;

  private Subqueries(Workspace workspace) {
    this.workspace = workspace;
  }

  static LogicalNode flatten(LogicalNode root, Workspace workspace) {
    return root.rewrite(Subqueries::inWrittenOrder).rewrite(new Subqueries(workspace)::toJoin);
  }

  /** DuckDB joins all subqueries of a clause, as they are written, and only then filters. */
  private static LogicalNode inWrittenOrder(LogicalNode node) {
    return Subquery.sunk(
        node, (upper, lower) -> upper.position().start() < lower.position().start());
  }

  private LogicalNode toJoin(LogicalNode node) {
    if (!(node instanceof Subquery subquery)) {
      return node;
    }
    if (subquery.isCorrelated()) {
      return correlated(subquery);
    }
    return switch (subquery.kind()) {
      case IN, NOT_IN -> join(subquery, subquery.query(), kind(subquery), comparisons(subquery));
      case EXISTS, NOT_EXISTS -> existence(subquery);
      case SCALAR -> oneValue(subquery);
    };
  }

  private LogicalNode correlated(Subquery subquery) {
    Correlation.Flat flat = new Correlation(subquery, workspace).remove(subquery.query());
    List<Expr> terms = Correlation.sameValues(subquery.correlation(), flat.keys());
    terms.addAll(comparisons(subquery));
    LogicalNode query = flat.node();
    if (subquery.kind() == Subquery.Kind.SCALAR) {
      List<Output> outputs = new ArrayList<>();
      outputs.add(new Output(subquery.result(), firstColumn(subquery)));
      flat.keys().forEach(key -> outputs.add(Nodes.passOn(key)));
      query = new Project(query, outputs, subquery.position());
    }
    return join(subquery, query, kind(subquery), terms);
  }

  /** Counts the rows of the subquery under LIMIT 1. */
  private LogicalNode existence(Subquery subquery) {
    int count = workspace.addColumn("count", ColumnType.INT64);
    int found =
        subquery.filters() ? workspace.addColumn("found", ColumnType.BOOL) : subquery.result();
    LogicalNode first = new RowLimit(subquery.query(), 1, 0, List.of(), subquery.position());
    Op test = subquery.kind() == Subquery.Kind.EXISTS ? Op.EQ : Op.NE;
    Expr value = Expr.call(test, new ColumnRef(count), new Literal(BigDecimal.ONE));
    LogicalNode product =
        timesOneRow(subquery, first, List.of(call(count, "count")), new Output(found, value));
    return subquery.filters() ? Nodes.filter(product, List.of(new ColumnRef(found))) : product;
  }

  /** Takes the first row, and counts the rows so as to fail on a second. */
  private LogicalNode oneValue(Subquery subquery) {
    int first = workspace.addColumn("first", workspace.type(subquery.result()));
    int count = workspace.addColumn("count", ColumnType.INT64);
    Expr value = new Call(Op.FUNCTION, "only", List.of(new ColumnRef(count), new ColumnRef(first)));
    List<AggregateCall> calls =
        List.of(call(first, "first", firstColumn(subquery)), call(count, "count"));
    return timesOneRow(subquery, subquery.query(), calls, new Output(subquery.result(), value));
  }

  private static LogicalNode timesOneRow(
      Subquery subquery, LogicalNode rows, List<AggregateCall> calls, Output result) {
    LogicalNode summary = Aggregate.of(rows, List.of(), calls, subquery.position());
    LogicalNode row = new Project(summary, List.of(result), subquery.position());
    return Join.of(subquery.input(), row, JoinKind.CROSS, Literal.TRUE, subquery.position());
  }

  private static AggregateCall call(int id, String function, Expr... args) {
    return new AggregateCall(id, function, List.of(args), false, Literal.TRUE);
  }

  private static Expr firstColumn(Subquery subquery) {
    return new ColumnRef(subquery.query().columns().get(0));
  }

  private static List<Expr> comparisons(Subquery subquery) {
    List<Expr> terms = new ArrayList<>();
    for (Expr operand : subquery.operands()) {
      terms.add(
          Expr.call(Op.EQ, operand, new ColumnRef(subquery.query().columns().get(terms.size()))));
    }
    return terms;
  }

  private static JoinKind kind(Subquery subquery) {
    return switch (subquery.kind()) {
      case SCALAR -> JoinKind.SINGLE;
      case IN, EXISTS -> subquery.filters() ? JoinKind.LEFT_SEMI : JoinKind.MARK;
      case NOT_EXISTS -> JoinKind.LEFT_ANTI;
      case NOT_IN -> JoinKind.NULL_AWARE_ANTI;
    };
  }

  private static Join join(Subquery subquery, LogicalNode query, JoinKind kind, List<Expr> terms) {
    return new Join(
        subquery.input(),
        query,
        kind,
        Expr.and(terms),
        Join.Syntax.SUBQUERY,
        Join.Modifiers.NONE,
        kind == JoinKind.MARK ? subquery.result() : -1,
        subquery.position());
  }
}
