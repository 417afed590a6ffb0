package io.plansim.internal.engine.clickhouse.rewrite;

import io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.logical.Block;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.LogicalQuery;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.logical.analysis.Evaluator;
import io.plansim.internal.logical.rewrite.Pass;
import io.plansim.internal.settings.Session;
import io.plansim.internal.sql.resolve.ArrayJoins;
import java.util.List;

/**
 * A query after ClickHouse's rewrites.
 *
 * @param beforehand the subquery behind each {@link Expr.Parameter}, with its own subqueries in
 *     place
 */
public record Rewritten(LogicalQuery query, List<LogicalNode> beforehand) {

  private static final List<Pass<ClickHouseWorkspace>> PASSES =
      List.of(
          Pass.foldingConstants(Evaluator.FLOATING),
          Pass.of("constant conditions", Conditions::withConstantsKnown),
          Pass.<ClickHouseWorkspace>of("compare chains", Conditions::withImpliedBounds)
              .switchedBy(ClickHouseSettings.COMPARE_CHAINS),
          Pass.<ClickHouseWorkspace>ofTree("common expressions", Conditions::withCommonTermsOutside)
              .switchedBy(ClickHouseSettings.COMMON_EXPRESSIONS),
          Pass.<ClickHouseWorkspace>ofTree("cross to inner join", CommaJoins::apply)
              .when(
                  workspace ->
                      workspace.session().current().get(ClickHouseSettings.CROSS_TO_INNER) > 0),
          Pass.of("subqueries", Subqueries::takeOut),
          Pass.of(
              "filter pushdown",
              (workspace, root) -> new ClickHousePushDown(workspace, root).apply(root)),
          Pass.<ClickHouseWorkspace>ofTree("redundant sorting", SortRewrites::withoutUnseenSorts)
              .switchedBy(ClickHouseSettings.REMOVE_REDUNDANT_SORTING),
          Pass.<ClickHouseWorkspace>of("top-k through join", SortRewrites::withTopBelowJoins)
              .switchedBy(ClickHouseSettings.TOP_K_THROUGH_JOIN));

  public static Rewritten of(LogicalQuery bound, Session session) {
    ClickHouseWorkspace workspace = new ClickHouseWorkspace(bound, session);
    LogicalNode root = Pass.runAll(PASSES, workspace, bound.root());
    return new Rewritten(
        new LogicalQuery(root, workspace.columns()), List.copyOf(workspace.beforehand));
  }

  public Rewritten withRoot(LogicalNode root) {
    return new Rewritten(query.withRoot(root), beforehand);
  }

  /**
   * Whether the node reads the saved outer rows. Its input repeats them only to give their size.
   */
  public static boolean isBuffer(LogicalNode node) {
    return node instanceof Block block && block.role() == Block.Role.SAVED;
  }

  static boolean calls(Expr expr, String function) {
    return expr instanceof Expr.Call call
        && (call.name().equals(function)
            || call.args().stream().anyMatch(arg -> calls(arg, function)));
  }

  /** Whether a filter or select list makes several rows of one. */
  public static boolean unfoldsArray(LogicalNode node) {
    return node.expressions().stream()
        .anyMatch(expr -> calls(expr, ArrayJoins.MARK) || calls(expr, ArrayJoins.MARK_BEFORE_JOIN));
  }

  /** Whether the optimizer sees neither the size of what is under a node, nor the joins there. */
  public static boolean hidesItsInput(LogicalNode node) {
    return isBuffer(node)
        || unfoldsArray(node)
        || (node instanceof Block block && block.role() == Block.Role.SETS);
  }

  /** Whether it is a dictionary, which a join looks rows up in. */
  public static boolean isDictionary(LogicalNode node) {
    return node instanceof Scan scan
        && scan.table().engine().filter("Dictionary"::equalsIgnoreCase).isPresent();
  }
}
