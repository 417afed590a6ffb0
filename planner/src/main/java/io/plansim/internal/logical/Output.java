package io.plansim.internal.logical;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.ColumnRef;
import java.util.List;

/** A column and the expression that gives it. */
public record Output(int id, Expr expr) {
  /** Whether it only passes on an input column. */
  public boolean isPassedOn() {
    return expr instanceof ColumnRef column && column.id() == id;
  }

  static List<Integer> ids(List<Output> outputs) {
    return outputs.stream().map(Output::id).toList();
  }
}
