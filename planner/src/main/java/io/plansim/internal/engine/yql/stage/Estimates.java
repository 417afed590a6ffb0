package io.plansim.internal.engine.yql.stage;

import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.engine.yql.flow.FieldLists;
import io.plansim.internal.engine.yql.logical.Field;
import io.plansim.internal.estimate.ComputedColumn;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Op;
import java.util.List;

/** Puts a node's columns in the estimator's terms. */
final class Estimates {
  private Estimates() {}

  static ComputedColumn computed(Field column, Expr value) {
    return new ComputedColumn(
        column.id(), value, FieldLists.isOfUnknownType(column) ? null : column.type());
  }

  static ComputedColumn called(Field column, String function, List<Expr> args) {
    return computed(column, new Expr.Call(Op.FUNCTION, function, args));
  }

  /** Columns of which only the types are known. */
  static List<ComputedColumn> opaque(List<Field> columns) {
    return columns.stream()
        .map(
            column ->
                new ComputedColumn(
                    column.id(),
                    new Expr.Call(Op.FUNCTION, "", List.of()),
                    FieldLists.isOfUnknownType(column) ? ColumnType.STRING : column.type()))
        .toList();
  }
}
