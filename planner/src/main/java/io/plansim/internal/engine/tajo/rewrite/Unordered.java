package io.plansim.internal.engine.tajo.rewrite;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.logical.SetOperation;
import io.plansim.internal.logical.Values;
import java.util.List;

/** A statement after Tajo's rewrites, with its joins not yet ordered. */
public sealed interface Unordered
    permits Unordered.Read, Unordered.Constant, Unordered.Over, Unordered.Union, JoinGraph {

  /**
   * A table with the filters that reach it.
   *
   * @param name what explanations call it
   */
  record Read(Scan scan, String name, List<Expr> filters, PartitionFilter pruning)
      implements Unordered {}

  /** A SELECT without FROM. */
  record Constant(Values values) implements Unordered {}

  /**
   * An operator over one input. The operator's own input is not the one that counts.
   *
   * @param costFactor what it multiplies its input's cost by when joins are ordered
   */
  record Over(LogicalNode.Unary operator, double costFactor, Unordered input)
      implements Unordered {}

  /** UNION ALL. */
  record Union(SetOperation operation, List<Unordered> branches) implements Unordered {}
}
