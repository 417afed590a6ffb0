package io.plansim.internal.sql.clickhouse;

import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.Block;
import io.plansim.internal.logical.Distinct;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.LogicalQuery;
import io.plansim.internal.logical.Ordering;
import io.plansim.internal.logical.Output;
import io.plansim.internal.logical.Project;
import io.plansim.internal.logical.RowLimit;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.logical.Sort;
import io.plansim.internal.logical.Subquery;
import io.plansim.internal.sql.clickhouse.JoinForm.Side;
import io.plansim.internal.sql.clickhouse.JoinForm.Strictness;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * What Calcite's nodes cannot say. It is noted while lowering, by the position of its table, join
 * or SELECT, and put into the logical tree afterwards.
 */
final class Annotations {
  /** Calcite resolves the keys of LIMIT BY as further ORDER BY items, under this function. */
  static final String LIMIT_BY_KEY = "$limitBy";

  /** {@code perGroup} is the count of LIMIT BY, or -1; {@code limit} is -1 if none is written. */
  record Ending(boolean totals, long perGroup, long limit, long offset, boolean withTies) {}

  final Map<Integer, Scan.Modifiers> tables = new HashMap<>();
  final Map<Integer, JoinForm> joins = new HashMap<>();
  final Map<Position, Ending> endings = new HashMap<>();
  final Set<Position> globalSubqueries = new HashSet<>();
  private final Set<Integer> limitsWithTies = new HashSet<>();

  BoundQuery applyTo(LogicalQuery query) {
    return new BoundQuery(
        query.withRoot(query.root().rewrite(this::annotate)), joins, limitsWithTies);
  }

  private LogicalNode annotate(LogicalNode node) {
    int start = node.position().start();
    if (node instanceof Scan scan) {
      Scan.Modifiers modifiers = tables.getOrDefault(start, Scan.Modifiers.NONE);
      return new Scan(scan.table(), scan.alias(), scan.firstColumn(), modifiers, scan.position());
    }
    if (node instanceof Join join) {
      return annotate(join, Objects.requireNonNull(joins.get(start)));
    }
    if (node instanceof Subquery in && globalSubqueries.contains(in.position())) {
      return new Subquery(
          in.input(),
          in.query(),
          in.kind(),
          in.operands(),
          in.result(),
          in.correlation(),
          true,
          in.clause(),
          in.position());
    }
    Ending ending = endings.get(node.position());
    if (node instanceof Block block && ending != null) {
      return block.withInput(end(block.input(), ending, block.position()));
    }
    return node;
  }

  private static Join annotate(Join join, JoinForm form) {
    boolean left = form.side() == Side.LEFT;
    JoinKind kind =
        switch (form.strictness()) {
          case SEMI -> left ? JoinKind.LEFT_SEMI : JoinKind.RIGHT_SEMI;
          case ANTI -> left ? JoinKind.LEFT_ANTI : JoinKind.RIGHT_ANTI;
          default -> join.kind();
        };
    boolean picksOne = form.strictness() == Strictness.ANY || form.strictness() == Strictness.ASOF;
    Join.Modifiers modifiers = new Join.Modifiers(picksOne, form.global());
    return new Join(
        join.left(),
        join.right(),
        kind,
        join.condition(),
        join.syntax(),
        modifiers,
        -1,
        join.position());
  }

  private LogicalNode end(LogicalNode select, Ending ending, Position at) {
    LogicalNode node = ending.totals() ? withTotals(select) : select;
    if (ending.perGroup() >= 0 && node instanceof Sort sort) {
      node = limitBy(sort, ending.perGroup(), at);
    }
    if (ending.withTies()) {
      limitsWithTies.add(at.start());
    }
    long count = ending.limit() < 0 ? RowLimit.ALL : ending.limit();
    return ending.limit() < 0 && ending.offset() == 0
        ? node
        : new RowLimit(node, count, ending.offset(), List.of(), at);
  }

  private static LogicalNode withTotals(LogicalNode node) {
    if (node instanceof Aggregate group) {
      return new Aggregate(
          group.input(), group.keys(), group.calls(), group.groupingSets(), true, group.position());
    }
    if (node instanceof Subquery subquery) {
      return subquery.withInputs(List.of(withTotals(subquery.input()), subquery.query()));
    }
    return node instanceof Block || !(node instanceof LogicalNode.Unary)
        ? node
        : node.mapInputs(Annotations::withTotals);
  }

  /** Takes the marked keys out of the sort again, and unwraps them in the select list. */
  private static LogicalNode limitBy(Sort sort, long count, Position at) {
    LogicalNode below = sort.input();
    Project project = (Project) (below instanceof Distinct distinct ? distinct.input() : below);
    Set<Output> outputs = new LinkedHashSet<>();
    Set<Expr> marked = new HashSet<>();
    List<Expr> keys = new ArrayList<>();
    for (Output output : project.outputs()) {
      if (output.expr() instanceof Expr.Call call && call.name().equals(LIMIT_BY_KEY)) {
        int id = call.arg(0) instanceof Expr.ColumnRef column ? column.id() : output.id();
        marked.add(new Expr.ColumnRef(output.id()));
        keys.add(new Expr.ColumnRef(id));
        outputs.add(new Output(id, call.arg(0)));
      } else {
        outputs.add(output);
      }
    }
    LogicalNode node = new Project(project.input(), List.copyOf(outputs), project.position());
    node = below instanceof Distinct distinct ? distinct.withInput(node) : node;
    List<Ordering> order =
        sort.keys().stream().filter(key -> !marked.contains(key.expr())).toList();
    node = order.isEmpty() ? node : new Sort(node, order, sort.position());
    return new RowLimit(node, count, 0, keys, at);
  }
}
