package io.plansim.internal.engine.worker.duckdb.rewrite;

import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.LogicalQuery;
import io.plansim.internal.logical.Values;
import io.plansim.internal.logical.analysis.Evaluator;
import io.plansim.internal.logical.rewrite.Pass;
import io.plansim.internal.settings.Session;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A query as DuckDB's join-order optimizer receives it. A filter stands directly over the scan or
 * join that it could not pass, and a {@link Values} node may stand for a {@link StandIn}.
 *
 * @param shared the WITH queries that are computed once, each before those that read it
 * @param standIns by the first column of their {@link Values} node
 * @param assumptions what was simplified, and could change the real plan
 */
public record Rewritten(
    LogicalQuery query,
    List<LogicalNode> shared,
    Map<Integer, StandIn> standIns,
    List<String> assumptions) {

  /**
   * Rows that come from another part of the plan.
   *
   * @param shared the place of a shared WITH query; -1 for the distinct values of the outer columns
   *     that a correlated subquery reads
   * @param sourceColumns the column there for each of the node's own
   */
  public record StandIn(int shared, List<Integer> sourceColumns, String name) {
    public boolean isOuterKeys() {
      return shared < 0;
    }
  }

  private static final List<Pass<DuckWorkspace>> PASSES =
      List.of(
          Pass.of("subquery flattening", Subqueries::flatten),
          Pass.foldingConstants(Evaluator.FLOATING),
          Pass.of(
              "expression_rewriter",
              (workspace, root) -> new Expressions(workspace).simplify(root)),
          Pass.ofTree("filter_pullup", FilterPullUp::apply),
          Pass.ofTree("filter_pushdown", new DuckPushDown()::apply),
          Pass.of("deliminator", (workspace, root) -> new Deliminator(workspace).apply(root)),
          Pass.ofTree("join_elimination", NeedlessJoins::remove));

  public static Rewritten of(LogicalQuery written, Session session) {
    DuckWorkspace workspace = new DuckWorkspace(written, session);
    List<LogicalNode> roots = new ArrayList<>();
    for (LogicalNode root : SharedQueries.split(written.root(), workspace)) {
      roots.add(Pass.runAll(PASSES, workspace, root));
    }
    roots.forEach(root -> UnmodelledRewrites.note(root, workspace.assumptions));
    LogicalNode main = roots.remove(roots.size() - 1);
    return new Rewritten(
        new LogicalQuery(main, workspace.columns()),
        List.copyOf(roots),
        Map.copyOf(workspace.standIns),
        List.copyOf(workspace.assumptions));
  }

  /** The shared WITH queries, and last the statement's own. */
  public List<LogicalNode> roots() {
    return Nodes.concat(shared, List.of(query.root()));
  }

  public @Nullable StandIn standIn(LogicalNode node) {
    return standIn(node, standIns);
  }

  static @Nullable StandIn standIn(LogicalNode node, Map<Integer, StandIn> standIns) {
    return node instanceof Values values && !values.columns().isEmpty()
        ? standIns.get(values.columns().get(0))
        : null;
  }

  /** The outer columns that a join hands to its subquery; empty if it is a plain join. */
  public List<Integer> outerKeys(Join join) {
    if (join.syntax() == Join.Syntax.SUBQUERY) {
      BitSet compared = join.condition().columns();
      for (Values values : join.right().all(Values.class)) {
        StandIn keys = standIn(values);
        if (keys != null && keys.isOuterKeys() && compared.get(values.columns().get(0))) {
          return keys.sourceColumns();
        }
      }
    }
    return List.of();
  }
}
