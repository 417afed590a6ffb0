package io.plansim.internal.engine.clickhouse.read;

import io.plansim.internal.engine.clickhouse.rewrite.Rewritten;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.AggregateCall;
import io.plansim.internal.logical.Block;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Project;
import io.plansim.internal.logical.Scan;
import java.util.Optional;

/** The aggregates that a table's parts answer without a read: its count, and its key's bounds. */
public final class PartMetadata {
  private PartMetadata() {}

  /** The table whose metadata answers an aggregation, if any. */
  public static Optional<Scan> answering(Aggregate aggregate, Rewritten query) {
    LogicalNode node = aggregate.input();
    while ((node instanceof Block || node instanceof Project)
        && !Rewritten.isBuffer(node)
        && !Rewritten.unfoldsArray(node)) {
      node = node.inputs().get(0);
    }
    if (aggregate.keys().isEmpty()
        && node instanceof Scan scan
        && TableEngine.of(scan).hasGranules()
        && !scan.modifiers().isFinal()
        && scan.modifiers().sample().isEmpty()
        && aggregate.calls().stream().allMatch(call -> answers(call, scan))) {
      return Optional.of(scan);
    }
    return Optional.empty();
  }

  private static boolean answers(AggregateCall call, Scan scan) {
    if (call.distinct() || !call.filter().equals(Literal.TRUE) || call.args().size() > 1) {
      return false;
    }
    if (call.function().equals("count")) {
      return call.args().stream().allMatch(arg -> isNeverNull(arg, scan));
    }
    return (call.function().equals("min") || call.function().equals("max"))
        && scan.table().sortColumns().stream()
            .limit(1)
            .anyMatch(key -> call.args().contains(new ColumnRef(scan.idOf(key))));
  }

  private static boolean isNeverNull(Expr value, Scan scan) {
    if (value instanceof ColumnRef column) {
      return scan.provides(column.id())
          && !scan.table().column(column.id() - scan.firstColumn()).statedNullable().orElse(false);
    }
    return value instanceof Literal && !value.equals(Literal.NULL);
  }
}
