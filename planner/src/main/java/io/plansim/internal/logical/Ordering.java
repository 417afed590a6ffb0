package io.plansim.internal.logical;

import io.plansim.internal.expr.Expr;

/** One key of an order. In a {@link Sort} it is always a bare column. */
public record Ordering(Expr expr, boolean descending) {}
