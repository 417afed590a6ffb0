package io.plansim.internal.logical;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.input.Position;
import java.util.List;

/** ORDER BY. It is kept in a subquery too, whether or not anything needs the order. */
public record Sort(LogicalNode input, List<Ordering> keys, Position position)
    implements LogicalNode.Unary {
  public Sort {
    keys = List.copyOf(keys);
  }

  @Override
  public Sort withInput(LogicalNode newInput) {
    return new Sort(newInput, keys, position);
  }

  @Override
  public List<Expr> expressions() {
    return keys.stream().map(Ordering::expr).toList();
  }
}
