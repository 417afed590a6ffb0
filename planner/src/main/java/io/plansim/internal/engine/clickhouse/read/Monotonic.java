package io.plansim.internal.engine.clickhouse.read;

import io.plansim.internal.catalog.Bound;
import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.expr.Op;
import io.plansim.internal.number.Saturating;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * An expression of one column that never falls as the column rises, so the index can use it.
 *
 * @param type of its result
 */
record Monotonic(DoubleUnaryOperator function, ColumnType type) {
  private static final double DAY = Bound.SECONDS_PER_DAY;
  private static final long MOST_DAYS = 1_000_000;

  static Optional<Monotonic> of(Expr expr, int id, ColumnType columnType) {
    if (expr.equals(new Expr.ColumnRef(id))) {
      return Optional.of(new Monotonic(value -> value, columnType));
    }
    if (!(expr instanceof Call call)
        || call.args().isEmpty()
        || !KeyCondition.isDiscrete(columnType)) {
      return Optional.empty();
    }
    return of(call.arg(0), id, columnType).map(inner -> inner.under(call));
  }

  /** Where a constant lies among this expression's values. */
  OptionalDouble placeOf(Expr constant) {
    Object value = constant instanceof Literal literal ? literal.value() : null;
    Optional<Bound> bound = value == null ? Optional.empty() : Bound.parse(value.toString(), type);
    return bound.isPresent() ? OptionalDouble.of(bound.get().value()) : OptionalDouble.empty();
  }

  private @Nullable Monotonic under(Call call) {
    if (call.args().size() == 1) {
      return type.isTemporal() ? ofMoment(call) : widened(call);
    }
    if (call.args().size() > 2
        || !(call.arg(1) instanceof Literal literal
            && literal.value() instanceof BigDecimal number)) {
      return null;
    }
    double operand = number.doubleValue();
    return switch (call.name()) {
      case "+" -> then(value -> value + operand, type);
      case "-" -> then(value -> value - operand, type);
      case "*" -> operand > 0 ? then(value -> value * operand, type) : null;
      case "/" -> operand > 0 ? then(value -> value / operand, ColumnType.DOUBLE) : null;
      case "intDiv" -> operand > 0 ? then(value -> (double) (long) (value / operand), type) : null;
      default -> null;
    };
  }

  private @Nullable Monotonic widened(Call call) {
    return call.op() == Op.CAST && List.of("int64", "uint64", "double").contains(call.name())
        ? this
        : null;
  }

  private @Nullable Monotonic ofMoment(Call call) {
    double perDay = type.kind() == ColumnType.Kind.DATE ? 1 : DAY;
    return switch (call.name()) {
      case "date" -> ofDate(LocalDate::toEpochDay, ColumnType.DATE);
      case "timestamp" -> then(value -> value * (DAY / perDay), ColumnType.TIMESTAMP);
      case "toStartOfDay" ->
          ofDate(date -> date.toEpochDay() * Bound.SECONDS_PER_DAY, ColumnType.TIMESTAMP);
      case "toStartOfMonth" -> ofDate(date -> date.withDayOfMonth(1).toEpochDay(), ColumnType.DATE);
      case "toStartOfYear" -> ofDate(date -> date.withDayOfYear(1).toEpochDay(), ColumnType.DATE);
      case "YEAR" -> ofDate(LocalDate::getYear, ColumnType.INT32);
      case "toYYYYMM" -> ofDate(Monotonic::yearAndMonth, ColumnType.INT32);
      case "toYYYYMMDD" ->
          ofDate(date -> yearAndMonth(date) * 100 + date.getDayOfMonth(), ColumnType.INT32);
      default -> null;
    };
  }

  private static long yearAndMonth(LocalDate date) {
    return date.getYear() * 100L + date.getMonthValue();
  }

  private Monotonic ofDate(ToLongFunction<LocalDate> part, ColumnType result) {
    double perDay = type.kind() == ColumnType.Kind.DATE ? 1 : DAY;
    return then(
        value -> {
          long days = Saturating.clamp((long) Math.floor(value / perDay), -MOST_DAYS, MOST_DAYS);
          return (double) part.applyAsLong(LocalDate.ofEpochDay(days));
        },
        result);
  }

  private Monotonic then(DoubleUnaryOperator next, ColumnType result) {
    return new Monotonic(function.andThen(next), result);
  }
}
