package io.plansim.internal.engine.clickhouse.index;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.logical.analysis.Predicates;
import java.util.Collection;
import java.util.Map;

/** Finds the keys of an index or a projection in a query's expressions. */
public final class KeyExpressions {
  private KeyExpressions() {}

  /** The expression with some of its parts replaced, the outermost first. */
  public static Expr replaced(Expr expr, Map<Expr, Expr> replacements) {
    Expr replacement = replacements.get(expr);
    return replacement != null
        ? replacement
        : expr instanceof Call call ? call.mapArgs(arg -> replaced(arg, replacements)) : expr;
  }

  /** Whether the values of some expressions and constants are enough to work out another. */
  public static boolean follows(Expr expr, Collection<Expr> known) {
    return known.contains(expr)
        || (expr instanceof Call call
            ? !Predicates.isVolatile(call)
                && call.args().stream().allMatch(arg -> follows(arg, known))
            : !(expr instanceof ColumnRef));
  }
}
