package io.plansim.internal.logical;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.input.Position;
import java.util.List;

/**
 * LIMIT and OFFSET.
 *
 * @param count {@link #ALL} if there is only an OFFSET
 * @param by the columns of ClickHouse's LIMIT BY, which limits each group; else empty
 */
public record RowLimit(LogicalNode input, long count, long offset, List<Expr> by, Position position)
    implements LogicalNode.Unary {
  public static final long ALL = Long.MAX_VALUE;

  public RowLimit {
    by = List.copyOf(by);
  }

  /** The rows that must be produced: count and offset together. */
  public long rowsNeeded() {
    return count > ALL - offset ? ALL : count + offset;
  }

  @Override
  public RowLimit withInput(LogicalNode newInput) {
    return new RowLimit(newInput, count, offset, by, position);
  }

  @Override
  public List<Expr> expressions() {
    return by;
  }
}
