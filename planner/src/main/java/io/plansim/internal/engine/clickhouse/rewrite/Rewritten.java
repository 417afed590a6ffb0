package io.plansim.internal.engine.clickhouse.rewrite;

import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.Block;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.LogicalQuery;
import io.plansim.internal.sql.clickhouse.BoundQuery;
import io.plansim.internal.sql.clickhouse.Functions;
import io.plansim.internal.sql.clickhouse.JoinForm;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/**
 * A query after ClickHouse's rewrites.
 *
 * @param query one tree, so that it is sized in one go; {@link #queriesOf} takes it apart
 * @param buffered where the correlated subqueries stand that read a saved copy of the outer rows
 */
public record Rewritten(LogicalQuery query, Set<Position> buffered, BoundQuery bound) {
  /** The test of an IN against a subquery's result, which is a set built beforehand. */
  static final String IN_SET = "in subquery";

  /**
   * Chains the subqueries that run beforehand, and last the main query, by joins that mean nothing.
   */
  public Rewritten withQueries(List<LogicalNode> queries) {
    LogicalNode root =
        queries.stream()
            .reduce(
                (earlier, next) ->
                    Join.of(earlier, next, JoinKind.SINGLE, Expr.Literal.TRUE, next.position()))
            .orElseThrow();
    return withRoot(root);
  }

  public Rewritten withRoot(LogicalNode root) {
    return new Rewritten(query.withRoot(root), buffered, bound);
  }

  public static boolean isSequence(LogicalNode node) {
    return node instanceof Join join && join.kind() == JoinKind.SINGLE;
  }

  public static List<LogicalNode> queriesOf(LogicalNode root) {
    Deque<LogicalNode> queries = new ArrayDeque<>();
    LogicalNode rest = root;
    for (; isSequence(rest); rest = rest.inputs().get(0)) {
      queries.push(rest.inputs().get(1));
    }
    queries.push(rest);
    return List.copyOf(queries);
  }

  public JoinForm formOf(Join join) {
    return bound.formOf(join);
  }

  /**
   * Whether the node reads the saved outer rows. Its input repeats them only to give their size.
   */
  public boolean isBuffer(LogicalNode node) {
    return node instanceof Block block
        && block.role() == Block.Role.VIEW
        && buffered.contains(block.position());
  }

  static boolean calls(Expr expr, String function) {
    return expr instanceof Expr.Call call
        && (call.name().equals(function)
            || call.args().stream().anyMatch(arg -> calls(arg, function)));
  }

  /** Whether a filter or select list makes several rows of one. */
  public static boolean unfoldsArray(LogicalNode node) {
    return node.expressions().stream()
        .anyMatch(
            expr ->
                calls(expr, Functions.ARRAY_JOIN) || calls(expr, Functions.ARRAY_JOIN_BEFORE_JOIN));
  }
}
