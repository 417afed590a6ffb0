package io.plansim.internal.engine.clickhouse.order;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.LogicalQuery;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** The analyzer restates a test of a date's year or month as a range of the date itself. */
final class Periods {
  private static final int LAST_YEAR = 9999;

  private Periods() {}

  /** Null for any other comparison. */
  static @Nullable Expr asDates(Call test, LogicalQuery query) {
    if (!(test.arg(0) instanceof Call part
        && part.args().size() == 1
        && part.arg(0) instanceof ColumnRef date
        && query.column(date.id()).type().isTemporal()
        && test.arg(1) instanceof Literal literal
        && literal.value() instanceof BigDecimal number)) {
      return null;
    }
    boolean ofYear = part.name().equals("YEAR");
    int year = ofYear ? number.intValue() : number.intValue() / 100;
    int month = ofYear ? 1 : number.intValue() % 100;
    if (!(ofYear || part.name().equals("toYYYYMM"))
        || year < 1
        || year > LAST_YEAR
        || month < 1
        || month > 12) {
      return null;
    }
    LocalDate first = LocalDate.of(year, month, 1);
    Expr start = new Literal(first);
    Expr end = new Literal(ofYear ? first.plusYears(1) : first.plusMonths(1));
    return switch (test.op()) {
      case LT -> Expr.call(Op.LT, date, start);
      case LE -> Expr.call(Op.LT, date, end);
      case GT -> Expr.call(Op.GE, date, end);
      case GE -> Expr.call(Op.GE, date, start);
      default -> Expr.call(Op.AND, Expr.call(Op.GE, date, start), Expr.call(Op.LT, date, end));
    };
  }
}
