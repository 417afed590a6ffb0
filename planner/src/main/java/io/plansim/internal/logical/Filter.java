package io.plansim.internal.logical;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.input.Position;
import java.util.List;

/** Keeps the rows for which a condition is true. */
public record Filter(LogicalNode input, Expr condition, Clause clause, Position position)
    implements LogicalNode.Unary {
  @Override
  public Filter withInput(LogicalNode newInput) {
    return new Filter(newInput, condition, clause, position);
  }

  @Override
  public List<Expr> expressions() {
    return List.of(condition);
  }
}
