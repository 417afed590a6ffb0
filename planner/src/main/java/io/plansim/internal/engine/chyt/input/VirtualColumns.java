package io.plansim.internal.engine.chyt.input;

import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.sql.Patterns;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns that say which table a row comes from. A filter on them skips whole tables. */
public final class VirtualColumns {
  public static final String PREFIX = "$table_";

  private static final String INDEX = PREFIX + "index";
  private static final String NAME = PREFIX + "name";
  private static final String PATH = PREFIX + "path";

  static final Set<String> NAMES = Set.of(INDEX, NAME, PATH);

  private final Scan scan;
  private final Map<Integer, Object> values;

  private VirtualColumns(Scan scan, Map<Integer, Object> values) {
    this.scan = scan;
    this.values = values;
  }

  static Table addedTo(Table table) {
    List<Column> columns = new ArrayList<>(table.columns());
    for (String name : List.of(INDEX, NAME, PATH)) {
      if (table.columnIndex(name) < 0) {
        ColumnType type = name.equals(INDEX) ? ColumnType.INT64 : ColumnType.STRING;
        columns.add(Column.builder(name, type).nullable(false).bytes(0).build());
      }
    }
    return table.toBuilder().columns(columns).build();
  }

  /** Whether a condition can hold of any row from one table of a scan. */
  static boolean admit(Expr condition, Scan scan, int index, YtPath path) {
    if (scan.idOf(INDEX) < 0) {
      return true;
    }
    Map<Integer, Object> values =
        Map.of(
            scan.idOf(INDEX), BigDecimal.valueOf(index),
            scan.idOf(NAME), path.baseName(),
            scan.idOf(PATH), path.path());
    return !Boolean.FALSE.equals(new VirtualColumns(scan, values).value(condition));
  }

  /** Null where the virtual columns do not settle it. */
  private @Nullable Object value(Expr expr) {
    if (expr instanceof Literal literal) {
      return literal.value();
    }
    if (expr instanceof Expr.ColumnRef column) {
      return values.get(column.id());
    }
    if (!(expr instanceof Call call)) {
      return null;
    }
    return switch (call.op()) {
      case AND -> settledBy(false, call.args());
      case OR -> settledBy(true, call.args());
      case NOT -> value(call.arg(0)) instanceof Boolean truth ? !truth : null;
      case EQ, NE, LT, LE, GT, GE -> compare(call);
      case IN ->
          settledBy(
              true, call.args().stream().skip(1).map(item -> test(call, Op.EQ, item)).toList());
      case BETWEEN ->
          settledBy(false, List.of(test(call, Op.GE, call.arg(1)), test(call, Op.LE, call.arg(2))));
      case LIKE ->
          (value(call.arg(0)) instanceof String text && value(call.arg(1)) instanceof String like)
              ? Patterns.occurs(Patterns.like(like, scan.position()), text, scan.position())
              : null;
      default -> null;
    };
  }

  private static Expr test(Call call, Op op, Expr bound) {
    return Expr.call(op, call.arg(0), bound);
  }

  /** AND is settled by one false term, and OR by one true term. */
  private @Nullable Boolean settledBy(boolean decisive, List<Expr> terms) {
    boolean allKnown = true;
    for (Expr term : terms) {
      if (!(value(term) instanceof Boolean truth)) {
        allKnown = false;
      } else if (truth == decisive) {
        return decisive;
      }
    }
    return allKnown ? !decisive : null;
  }

  private @Nullable Boolean compare(Call call) {
    Object left = value(call.arg(0));
    Object right = value(call.arg(1));
    if (left instanceof String first && right instanceof String second) {
      return call.op().holdsFor(first.compareTo(second));
    }
    if (left instanceof BigDecimal first && right instanceof BigDecimal second) {
      return call.op().holdsFor(first.compareTo(second));
    }
    return null;
  }
}
