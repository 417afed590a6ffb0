package io.plansim.internal.engine.yql.rewrite;

import io.plansim.internal.engine.yql.logical.Udf;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Op;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the rewrites ask of an expression. */
final class Terms {
  /** Inlining stops here, so that a chain of projections cannot grow without bound. */
  private static final int MOST_INLINED_PARTS = 400;

  private static final Set<String> FAILING = Set.of("unwrap", "ensure", "regexp", "rlike", "match");
  private static final Set<String> STRICT_MODULES =
      Set.of("string", "math", "datetime", "digest", "url");

  private Terms() {}

  static void forEachPart(Expr expr, Consumer<Expr> action) {
    action.accept(expr);
    if (expr instanceof Expr.Call call) {
      for (Expr arg : call.args()) {
        forEachPart(arg, action);
      }
    }
  }

  /** The ids of the columns read. A set, because a long script's ids make bit sets large. */
  static Set<Integer> columns(Expr expr) {
    Set<Integer> ids = new LinkedHashSet<>();
    forEachPart(
        expr,
        part -> {
          if (part instanceof Expr.ColumnRef column) {
            ids.add(column.id());
          }
        });
    return ids;
  }

  private static boolean anyFunction(Expr expr, Predicate<Expr.Call> test) {
    if (!(expr instanceof Expr.Call call)) {
      return false;
    }
    for (Expr arg : call.args()) {
      if (anyFunction(arg, test)) {
        return true;
      }
    }
    return call.op() == Op.FUNCTION && test.test(call);
  }

  /** Whether it gives a new value for each row that it sees, so that it must stay where it is. */
  static boolean isVolatile(Expr expr) {
    return anyFunction(
        expr,
        call -> {
          String name = call.name().toLowerCase(Locale.ROOT);
          return name.startsWith("random")
              || (name.startsWith("currentutc") && !call.args().isEmpty());
        });
  }

  /** Whether it can fail the query on a row, which the engine calls not strict. */
  static boolean canFail(Expr expr, Map<String, Udf> udfs) {
    return anyFunction(
        expr,
        call -> {
          Udf udf = udfs.get(call.name());
          return udf == null
              ? FAILING.contains(call.name().toLowerCase(Locale.ROOT))
              : !STRICT_MODULES.contains(udf.module().toLowerCase(Locale.ROOT));
        });
  }

  /** Whether it is NULL, and so passes no row, once these columns are NULL. */
  static boolean rejectsNulls(Expr term, Set<Integer> columns) {
    if (term instanceof Expr.Call call) {
      Predicate<Expr> rejects = part -> rejectsNulls(part, columns);
      if (call.op() == Op.AND || call.op() == Op.OR) {
        return call.op() == Op.AND
            ? call.args().stream().anyMatch(rejects)
            : call.args().stream().allMatch(rejects);
      }
      if (call.op() == Op.IS_NOT_NULL) {
        return isNull(call.arg(0), columns);
      }
    }
    return isNull(term, columns);
  }

  private static boolean isNull(Expr expr, Set<Integer> columns) {
    if (!(expr instanceof Expr.Call call)) {
      return expr instanceof Expr.ColumnRef column && columns.contains(column.id());
    }
    return switch (call.op()) {
      case AND, OR, IS_NULL, IS_NOT_NULL, NOT_DISTINCT, CASE, COALESCE, FUNCTION -> false;
      case IN, BETWEEN -> isNull(call.arg(0), columns);
      default -> call.args().stream().anyMatch(arg -> isNull(arg, columns));
    };
  }

  static Expr replaced(Expr expr, Map<Integer, Expr> values) {
    return expr.substitute(column -> values.getOrDefault(column.id(), column));
  }

  /** The expression over a projection's input; null if that would be volatile or too large. */
  static @Nullable Expr inlined(Expr expr, Map<Integer, Expr> values) {
    if (expr instanceof Expr.ColumnRef column) {
      Expr value = values.getOrDefault(column.id(), column);
      return isVolatile(value) ? null : value;
    }
    List<Expr> computed =
        columns(expr).stream().map(values::get).filter(Expr.Call.class::isInstance).toList();
    Expr result = replaced(expr, values);
    boolean fits = computed.isEmpty() || partsLeft(result, MOST_INLINED_PARTS) >= 0;
    return fits && computed.stream().noneMatch(Terms::isVolatile) ? result : null;
  }

  private static int partsLeft(Expr expr, int budget) {
    int left = budget - 1;
    if (expr instanceof Expr.Call call) {
      for (int i = 0; i < call.args().size() && left >= 0; i++) {
        left = partsLeft(call.arg(i), left);
      }
    }
    return left;
  }
}
