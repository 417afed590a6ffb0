package io.plansim.internal.engine.clickhouse.rewrite;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.QueryColumn;
import io.plansim.internal.sql.rel.ConstantFolding;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a filter on the row that an outer join makes for a missing match. ClickHouse fills that
 * with zeros and empty strings, not with NULL, so {@code WHERE r.kind = 0} keeps a join outer.
 */
public final class DefaultValues {
  private static final Expr UNKNOWN = new Expr.Parameter(-1);

  private final BitSet filled;
  private final IntFunction<Expr> valueOf;

  private DefaultValues(BitSet filled, IntFunction<Expr> valueOf) {
    this.filled = filled;
    this.valueOf = valueOf;
  }

  /** Whether some filter drops every row in which these columns hold their fill values. */
  static boolean areRejected(List<Expr> filters, BitSet filled, IntFunction<Expr> valueOf) {
    DefaultValues row = new DefaultValues(filled, valueOf);
    return filters.stream()
        .filter(filter -> filter.columns().intersects(filled))
        .anyMatch(
            filter -> row.evaluate(filter) instanceof Literal result && !isTrue(result.value()));
  }

  static Expr of(QueryColumn column) {
    if (column.origin() != null && column.origin().column().statedNullable().orElse(false)) {
      return Literal.NULL;
    }
    return switch (column.type().kind()) {
      case STRING -> new Literal("");
      case DATE, TIMESTAMP -> new Literal(LocalDate.EPOCH);
      case LIST, DICT, STRUCT, TUPLE -> UNKNOWN;
      default -> new Literal(BigDecimal.ZERO);
    };
  }

  public static boolean isTrue(@Nullable Object value) {
    return value instanceof BigDecimal number
        ? number.signum() != 0
        : value != null && !value.equals(false);
  }

  private Expr evaluate(Expr expr) {
    if (expr instanceof Expr.ColumnRef column) {
      return filled.get(column.id()) ? valueOf.apply(column.id()) : UNKNOWN;
    }
    if (!(expr instanceof Call call)) {
      return expr;
    }
    List<Expr> args = call.args().stream().map(this::evaluate).toList();
    Expr first = args.isEmpty() ? UNKNOWN : args.get(0);
    return switch (call.op()) {
      case AND -> logical(args, false);
      case OR -> logical(args, true);
      case IS_NULL, IS_NOT_NULL ->
          first instanceof Literal
              ? new Literal(first.equals(Literal.NULL) == (call.op() == Op.IS_NULL))
              : UNKNOWN;
      case IN ->
          logical(args.stream().skip(1).map(item -> compare(Op.EQ, first, item)).toList(), true);
      case BETWEEN ->
          logical(
              List.of(compare(Op.GE, first, args.get(1)), compare(Op.LE, first, args.get(2))),
              false);
      case EQ, NE, LT, LE, GT, GE, LIKE, ILIKE -> compare(call.op(), first, args.get(1));
      case NOT, PLUS, MINUS, TIMES, DIVIDE, MODULO, NEGATE, CAST ->
          args.contains(Literal.NULL)
              ? Literal.NULL
              : ConstantFolding.fold(new Call(call.op(), call.name(), args));
      default -> UNKNOWN;
    };
  }

  private static Expr logical(List<Expr> terms, boolean decisive) {
    Expr result = new Literal(!decisive);
    for (Expr term : terms) {
      if (!(term instanceof Literal literal)) {
        result = UNKNOWN;
      } else if (literal.value() == null) {
        // A NULL under AND is never true, which is all that a filter asks.
        result = decisive && result.equals(UNKNOWN) ? UNKNOWN : Literal.NULL;
      } else if (isTrue(literal.value()) == decisive) {
        return new Literal(decisive);
      }
    }
    return result;
  }

  private static Expr compare(Op op, Expr left, Expr right) {
    if (left.equals(Literal.NULL) || right.equals(Literal.NULL)) {
      return Literal.NULL;
    }
    if (!(left instanceof Literal a && right instanceof Literal b)) {
      return UNKNOWN;
    }
    String first = String.valueOf(a.value());
    String second = String.valueOf(b.value());
    if (op == Op.LIKE || op == Op.ILIKE) {
      return first.isEmpty() ? new Literal(second.replace("%", "").isEmpty()) : UNKNOWN;
    }
    // Dates compare rightly as ISO text.
    int order =
        a.value() instanceof BigDecimal x && b.value() instanceof BigDecimal y
            ? x.compareTo(y)
            : first.compareTo(second);
    return new Literal(op.holdsFor(order));
  }
}
