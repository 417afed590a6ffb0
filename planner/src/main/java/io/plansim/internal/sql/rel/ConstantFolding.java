package io.plansim.internal.sql.rel;

import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.expr.Op;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Works out arithmetic, casts and dates over constants. What engines do not agree on, such as
 * {@code 7 / 2}, stays as it is.
 */
public final class ConstantFolding {
  private static final String INTERVAL = "INTERVAL";
  private static final int MOST_DIGITS = 100;
  private static final Pattern NUMBER = Pattern.compile("[-+]?\\d{1,38}(\\.\\d{1,38})?");
  private static final Pattern AMOUNT_AND_UNIT = Pattern.compile("(\\S+) +([A-Za-z]+)");

  private ConstantFolding() {}

  /** An interval of some unit, such as DAY or MONTH; with no unit, the amount is like '3 days'. */
  public static Expr interval(Expr amount, String unit) {
    return new Call(Op.FUNCTION, INTERVAL, List.of(amount, new Literal(unit)));
  }

  /** The call's value if its arguments, which are already folded, settle it; else the call. */
  public static Expr fold(Call call) {
    if (call.args().isEmpty() || !(call.arg(0) instanceof Literal first) || first.value() == null) {
      return call;
    }
    try {
      Object value = evaluate(call, first.value());
      return value == null ? call : new Literal(value);
    } catch (ArithmeticException | DateTimeException outOfRange) {
      return call;
    }
  }

  /** A text as a date or timestamp, whichever it spells; null if it is neither. */
  public static @Nullable Object moment(String text) {
    String iso = text.strip().replace(' ', 'T');
    try {
      return iso.contains("T") ? LocalDateTime.parse(iso) : LocalDate.parse(iso);
    } catch (DateTimeException notAMoment) {
      return null;
    }
  }

  private static @Nullable Object evaluate(Call call, Object first) {
    if (call.args().size() == 1) {
      return switch (call.op()) {
        case NEGATE -> first instanceof BigDecimal number ? number.negate() : null;
        case NOT -> first instanceof Boolean truth ? !truth : null;
        case CAST -> ColumnType.parse(call.name()).map(type -> cast(first, type)).orElse(null);
        case FUNCTION -> call.name().equalsIgnoreCase("DATE") ? cast(first, ColumnType.DATE) : null;
        default -> null;
      };
    }
    if (call.args().size() > 2) {
      return null;
    }
    Object second = call.arg(1) instanceof Literal literal ? literal.value() : null;
    if (first instanceof BigDecimal left && second instanceof BigDecimal right) {
      return isModest(left) && isModest(right) ? arithmetic(call.op(), left, right) : null;
    }
    if (call.op() == Op.CONCAT && first instanceof String left && second instanceof String right) {
      return left + right;
    }
    if (call.op() != Op.PLUS && call.op() != Op.MINUS) {
      return null;
    }
    int sign = call.op() == Op.PLUS ? 1 : -1;
    if (first instanceof LocalDate date && second instanceof BigDecimal days) {
      return isModest(days) ? date.plusDays(sign * days.longValueExact()) : null;
    }
    return call.arg(1) instanceof Call span
            && span.name().equals(INTERVAL)
            && span.args().size() == 2
        ? shifted(first, sign, span)
        : null;
  }

  private static @Nullable BigDecimal arithmetic(Op op, BigDecimal left, BigDecimal right) {
    return switch (op) {
      case PLUS -> left.add(right);
      case MINUS -> left.subtract(right);
      case TIMES -> left.multiply(right);
      case DIVIDE ->
          left.scale() > 0 || right.scale() > 0 || left.remainder(right).signum() == 0
              ? left.divide(right, MathContext.DECIMAL128)
              : null;
      case MODULO -> left.signum() >= 0 && right.signum() > 0 ? left.remainder(right) : null;
      default -> null;
    };
  }

  private static boolean isModest(BigDecimal number) {
    return number.precision() <= MOST_DIGITS && Math.abs((long) number.scale()) <= MOST_DIGITS;
  }

  private static @Nullable Object cast(Object value, ColumnType type) {
    if (type.isNumeric()) {
      BigDecimal number = number(value);
      boolean rounds =
          number != null && type.isInteger() && number.stripTrailingZeros().scale() > 0;
      return rounds ? null : number;
    }
    if (!type.isTemporal()) {
      return type.kind() == ColumnType.Kind.STRING && value instanceof String ? value : null;
    }
    Object moment = value instanceof String text ? moment(text) : value;
    if (moment instanceof LocalDate date) {
      return type.kind() == ColumnType.Kind.DATE ? date : date.atStartOfDay();
    }
    if (moment instanceof LocalDateTime time) {
      return type.kind() == ColumnType.Kind.DATE ? time.toLocalDate() : time;
    }
    return null;
  }

  private static @Nullable BigDecimal number(@Nullable Object value) {
    if (value instanceof String text && NUMBER.matcher(text.strip()).matches()) {
      return new BigDecimal(text.strip());
    }
    return value instanceof BigDecimal number && isModest(number) ? number : null;
  }

  private static @Nullable Object shifted(Object start, int sign, Call span) {
    if (!(span.arg(0) instanceof Literal amount && span.arg(1) instanceof Literal unit)) {
      return null;
    }
    Matcher spelled = AMOUNT_AND_UNIT.matcher((amount.value() + " " + unit.value()).strip());
    BigDecimal count = spelled.matches() ? number(spelled.group(1)) : null;
    if (count == null || !(cast(start, ColumnType.TIMESTAMP) instanceof LocalDateTime from)) {
      return null;
    }
    long steps = sign * count.longValueExact();
    String name = spelled.group(2).toUpperCase(Locale.ROOT);
    LocalDateTime end =
        switch (name.endsWith("S") ? name.substring(0, name.length() - 1) : name) {
          case "YEAR" -> from.plusYears(steps);
          case "QUARTER" -> from.plusMonths(Math.multiplyExact(steps, 3));
          case "MONTH" -> from.plusMonths(steps);
          case "WEEK" -> from.plusWeeks(steps);
          case "DAY" -> from.plusDays(steps);
          case "HOUR" -> from.plusHours(steps);
          case "MINUTE" -> from.plusMinutes(steps);
          case "SECOND" -> from.plusSeconds(steps);
          default -> null;
        };
    boolean staysADate =
        end != null && !(start instanceof LocalDateTime) && end.toLocalTime().toNanoOfDay() == 0;
    return end != null && staysADate ? end.toLocalDate() : end;
  }
}
