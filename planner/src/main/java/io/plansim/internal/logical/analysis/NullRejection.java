package io.plansim.internal.logical.analysis;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.expr.Op;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** How an engine proves that a filter drops the rows that an outer join pads. */
public enum NullRejection {
  /** It follows NULL through operators only: YQL and DataFusion. */
  BY_OPERATORS,
  /** It runs the filter on such a row, so it sees through functions: DuckDB and ClickHouse. */
  BY_EVALUATION;

  private static final Set<Op> ABSORBING_OPERATORS =
      EnumSet.of(
          Op.AND,
          Op.OR,
          Op.CASE,
          Op.COALESCE,
          Op.FUNCTION,
          Op.IS_NULL,
          Op.IS_NOT_NULL,
          Op.NOT_DISTINCT);
  private static final Pattern ABSORBING_FUNCTIONS =
      Pattern.compile(
          "(?i).*(null|nvl|distinct|subquery|true|false).*|if|multiif|concat(_ws)?|greatest|least|hash|row|tuple|array|typeof");

  /** Whether a condition cannot be true of a row in which all these columns are NULL. */
  public boolean rejectsNulls(Expr condition, IntPredicate padded) {
    return rejects(condition, column -> padded.test(column.id()) ? Literal.NULL : column);
  }

  /** The same for any padding; {@code row} leaves the other columns as they are. */
  public boolean rejects(Expr condition, Function<ColumnRef, Expr> row) {
    if (!(condition instanceof Call call)) {
      return isNeverTrue(condition.substitute(row));
    }
    return switch (call.op()) {
      case AND -> call.args().stream().anyMatch(term -> rejects(term, row));
      case OR -> call.args().stream().allMatch(term -> rejects(term, row));
      case BETWEEN -> rejects(call.asComparisons(), row);
      case IS_NOT_NULL -> value(call.arg(0).substitute(row)).equals(Literal.NULL);
      default -> isNeverTrue(value(call.substitute(row)));
    };
  }

  private static boolean isNeverTrue(Expr value) {
    return value instanceof Literal literal && !literal.isTrue();
  }

  private Expr value(Expr expr) {
    if (!(expr instanceof Call written)
        || (this == BY_OPERATORS && ABSORBING_OPERATORS.contains(written.op()))) {
      return expr;
    }
    Call call = written.mapArgs(this::value);
    boolean passesNullOn =
        call.is(Op.FUNCTION)
            && call.args().contains(Literal.NULL)
            && !ABSORBING_FUNCTIONS.matcher(call.name()).matches();
    return passesNullOn ? Literal.NULL : Evaluator.FLOATING.step(call);
  }
}
