package io.plansim.internal.engine.clickhouse.rewrite;

import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Project;
import io.plansim.internal.logical.RowLimit;
import io.plansim.internal.logical.Sort;
import java.util.BitSet;

/** Drops sorts whose order nothing sees, and repeats a small top-n below an outer join. */
public final class SortRewrites {
  /** The default of {@code query_plan_max_limit_for_top_k_optimization}. */
  private static final long LARGEST_TOP_N_BELOW_JOIN = 1000;

  private SortRewrites() {}

  static LogicalNode withoutUnseenSorts(LogicalNode root) {
    return rewrite(root, true);
  }

  static LogicalNode withTopBelowJoins(ClickHouseWorkspace workspace, LogicalNode root) {
    return root.rewrite(
        node -> node instanceof RowLimit limit && !limit.withTies() ? topNBelowJoin(limit) : node);
  }

  private static LogicalNode rewrite(LogicalNode node, boolean orderIsSeen) {
    if (node instanceof Sort sort && !orderIsSeen) {
      return rewrite(sort.input(), false);
    }
    boolean reorders = node instanceof Sort || node instanceof Aggregate;
    boolean seenBelow = node instanceof RowLimit || (orderIsSeen && !reorders);
    return node.mapInputs(input -> rewrite(input, seenBelow));
  }

  private static LogicalNode topNBelowJoin(RowLimit limit) {
    if (!(limit.input() instanceof Sort sort
            && sort.input() instanceof Project project
            && project.input() instanceof Join join)
        || !limit.by().isEmpty()
        || limit.rowsNeeded() > LARGEST_TOP_N_BELOW_JOIN
        || Rewritten.unfoldsArray(project)
        || (join.kind() != JoinKind.LEFT && join.kind() != JoinKind.RIGHT)
        || join.syntax() == Join.Syntax.SUBQUERY) {
      return limit;
    }
    boolean keepsLeft = join.kind() == JoinKind.LEFT;
    LogicalNode kept = keepsLeft ? join.left() : join.right();
    BitSet own = kept.columnSet();
    if (!sort.keys().stream()
        .allMatch(key -> key.expr() instanceof ColumnRef column && own.get(column.id()))) {
      return limit;
    }
    LogicalNode top = RowLimit.of(sort.withInput(kept), limit.rowsNeeded(), limit.position());
    Join smaller = keepsLeft ? join.withSides(top, join.right()) : join.withSides(join.left(), top);
    return limit.withInput(sort.withInput(project.withInput(smaller)));
  }
}
