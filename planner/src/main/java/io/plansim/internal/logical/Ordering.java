package io.plansim.internal.logical;

import io.plansim.internal.expr.Expr;

/**
 * One key of an order. In a {@link Sort} it is always a bare column.
 *
 * @param nullsFirst whether a window's order has NULLS FIRST; a sort does not keep that
 */
public record Ordering(Expr expr, boolean descending, boolean nullsFirst) {
  public Ordering(Expr expr, boolean descending) {
    this(expr, descending, false);
  }
}
