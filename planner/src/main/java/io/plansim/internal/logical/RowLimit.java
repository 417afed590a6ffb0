package io.plansim.internal.logical;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.input.Position;
import java.util.List;

/**
 * LIMIT and OFFSET.
 *
 * @param count {@link #ALL} if there is only an OFFSET
 * @param by the columns of ClickHouse's LIMIT BY, which limits each group; else empty
 * @param withTies whether the rows that sort as the last one does are kept too
 */
public record RowLimit(
    LogicalNode input, long count, long offset, List<Expr> by, boolean withTies, Position position)
    implements LogicalNode.Unary {
  public static final long ALL = Long.MAX_VALUE;

  public RowLimit {
    by = List.copyOf(by);
  }

  /** A plain LIMIT. */
  public static RowLimit of(LogicalNode input, long count, Position position) {
    return new RowLimit(input, count, 0, List.of(), false, position);
  }

  /** The rows that must be produced: count and offset together. */
  public long rowsNeeded() {
    return count > ALL - offset ? ALL : count + offset;
  }

  @Override
  public RowLimit withInput(LogicalNode newInput) {
    return new RowLimit(newInput, count, offset, by, withTies, position);
  }

  @Override
  public List<Expr> expressions() {
    return by;
  }
}
