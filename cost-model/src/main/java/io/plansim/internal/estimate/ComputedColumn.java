package io.plansim.internal.estimate;

import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.expr.Expr;
import org.jspecify.annotations.Nullable;

/**
 * One column that a projection or aggregation computes.
 *
 * @param value for an aggregate, a {@code FUNCTION} call under the aggregate's name
 * @param type its type if the front end knows it; else the width follows from the expression
 */
public record ComputedColumn(int id, Expr value, @Nullable ColumnType type) {
  public ComputedColumn(int id, Expr value) {
    this(id, value, null);
  }
}
