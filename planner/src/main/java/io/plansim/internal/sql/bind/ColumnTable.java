package io.plansim.internal.sql.bind;

import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.AggregateCall;
import io.plansim.internal.logical.ExprTypes;
import io.plansim.internal.logical.LogicalPrinter;
import io.plansim.internal.logical.Output;
import io.plansim.internal.logical.QueryColumn;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.words.Phrases;
import java.util.ArrayList;
import java.util.List;

/** Gives out the column ids of one query. */
final class ColumnTable {
  private static final int LONGEST_NAME = 60;

  private final List<QueryColumn> columns = new ArrayList<>();
  private final LogicalPrinter printer = new LogicalPrinter(columns);

  int add(String name, ColumnType type) {
    columns.add(new QueryColumn(name, type, null));
    return columns.size() - 1;
  }

  Scan scan(FromItem.Stored source, String alias, Position position) {
    Table table = source.table();
    int first = columns.size();
    for (int i = 0; i < table.columns().size(); i++) {
      Column column = table.column(i);
      columns.add(new QueryColumn(column.name(), column.type(), new QueryColumn.Origin(table, i)));
    }
    return new Scan(table, alias, first, source.modifiers(), position);
  }

  /** The column that gives an expression: itself if it is a column, else a new one. */
  Output output(Expr expr) {
    if (expr instanceof ColumnRef column) {
      return new Output(column.id(), expr);
    }
    return new Output(add(shortened(printer.text(expr)), typeOf(expr)), expr);
  }

  /** An aggregate or window function's call. If it is filtered, the last operand is the filter. */
  AggregateCall call(CallNode.Applied applied, List<Expr> operands) {
    String function = applied.name();
    boolean filtered = applied.filtered();
    List<Expr> args = operands.subList(0, operands.size() - (filtered ? 1 : 0));
    Expr filter = filtered ? operands.get(args.size()) : Expr.Literal.TRUE;
    AggregateCall call =
        new AggregateCall(columns.size(), function, args, applied.distinct(), filter);
    add(
        shortened(printer.aggregate(call)),
        ExprTypes.ofFunction(function, args.stream().map(this::typeOf).toList()));
    return call;
  }

  /**
   * Gives a computed column the name that the select list has for it, if any, and says its name.
   */
  String rename(int id, String name) {
    QueryColumn column = columns.get(id);
    if (column.origin() == null && !name.isEmpty() && !name.equals("*")) {
      columns.set(id, new QueryColumn(name, column.type(), null));
    }
    return name.isEmpty() ? column.name() : name;
  }

  private static String shortened(String name) {
    return Phrases.shortened(name, LONGEST_NAME);
  }

  ColumnType typeOf(Expr expr) {
    return ExprTypes.of(expr, id -> columns.get(id).type());
  }

  List<QueryColumn> all() {
    return columns;
  }
}
