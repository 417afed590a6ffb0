package io.plansim.internal.engine.worker.datafusion;

import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.logical.Block;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Project;
import io.plansim.internal.logical.RowLimit;

/** Repeats a LIMIT on the kept side of an outer join, and on both sides of a product. */
final class LimitPushDown {
  private LimitPushDown() {}

  static LogicalNode apply(LogicalNode root) {
    return root.rewrite(
        node ->
            node instanceof RowLimit limit && limit.count() != RowLimit.ALL
                ? limit.withInput(pushed(limit.input(), limit))
                : node);
  }

  private static LogicalNode pushed(LogicalNode node, RowLimit limit) {
    if (node instanceof Project || node instanceof Block) {
      return node.mapInputs(input -> pushed(input, limit));
    } else if (node instanceof Join join) {
      boolean isProduct = join.kind() == JoinKind.CROSS;
      return join.withSides(
          isProduct || join.kind() == JoinKind.LEFT ? limited(join.left(), limit) : join.left(),
          isProduct || join.kind() == JoinKind.RIGHT ? limited(join.right(), limit) : join.right());
    }
    return node;
  }

  private static LogicalNode limited(LogicalNode side, RowLimit limit) {
    return RowLimit.of(pushed(side, limit), limit.rowsNeeded(), limit.position());
  }
}
