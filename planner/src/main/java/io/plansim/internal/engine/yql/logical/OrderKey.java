package io.plansim.internal.engine.yql.logical;

import io.plansim.internal.expr.Expr;

/** One key of an ORDER BY or PRESORT; a plain column is an {@link Expr.ColumnRef}. */
public record OrderKey(Expr value, boolean descending) {}
