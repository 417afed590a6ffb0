package io.plansim.internal.logical.analysis;

import io.plansim.internal.catalog.Bound;
import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.expr.Op;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Values of a column from {@code low} to {@code high}, both included, on the number line of the
 * catalog's {@code min} and {@code max}: dates in days and timestamps in seconds since 1970. An
 * open end is infinite. For an integer or a date, {@code x < 5} ends at 4; for other types, at 5.
 */
public record ValueRange(double low, double high) {
  public static final ValueRange ALL =
      new ValueRange(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

  /**
   * The rising, disjoint ranges outside which a condition cannot be true: {@link #ALL} alone if it
   * does not restrict the column, and none if it contradicts itself.
   */
  public static List<ValueRange> allowed(Expr condition, int column, ColumnType type) {
    if (!(condition instanceof Call call)) {
      return condition.equals(Literal.NULL) || condition.equals(new Literal(false))
          ? List.of()
          : List.of(ALL);
    }
    if (call.is(Op.AND)) {
      List<ValueRange> ranges = List.of(ALL);
      for (Expr term : call.args()) {
        ranges = intersection(ranges, allowed(term, column, type));
      }
      return ranges;
    }
    if (call.is(Op.OR)) {
      return union(call.args().stream().flatMap(term -> allowed(term, column, type).stream()));
    }
    return Predicates.testedColumn(call) == column ? tested(call, type) : List.of(ALL);
  }

  /** The one range that covers all {@link #allowed} ones; it is empty if there are none. */
  public static ValueRange hull(Expr condition, int column, ColumnType type) {
    List<ValueRange> ranges = allowed(condition, column, type);
    return ranges.isEmpty()
        ? new ValueRange(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY)
        : new ValueRange(ranges.get(0).low, ranges.get(ranges.size() - 1).high);
  }

  public boolean isEmpty() {
    return low > high;
  }

  public ValueRange intersect(ValueRange other) {
    return new ValueRange(Math.max(low, other.low), Math.min(high, other.high));
  }

  private static List<ValueRange> tested(Call test, ColumnType type) {
    boolean columnFirst = test.arg(0) instanceof ColumnRef;
    if (test.op().isComparison()) {
      return union(
          Stream.of(
              compared(
                  columnFirst ? test.op() : test.op().mirrored(),
                  test.arg(columnFirst ? 1 : 0),
                  type)));
    }
    if (!columnFirst) {
      return List.of(ALL);
    }
    if (test.is(Op.BETWEEN)) {
      return union(
          Stream.of(
              compared(Op.GE, test.arg(1), type).intersect(compared(Op.LE, test.arg(2), type))));
    }
    return union(test.args().stream().skip(1).map(item -> compared(Op.EQ, item, type)));
  }

  private static ValueRange compared(Op op, Expr constant, ColumnType type) {
    Object value = ((Literal) constant).value();
    Optional<Bound> bound =
        value == null || !type.isFixedWidth()
            ? Optional.empty()
            : Bound.parse(value.toString(), type);
    if (bound.isEmpty()) {
      return ALL;
    }
    double at = bound.get().value();
    // A time of day is lost in a date's place, so the strict comparisons keep that day.
    boolean whole =
        type.isInteger()
            || (type.kind() == ColumnType.Kind.DATE && !(value instanceof LocalDateTime));
    return switch (op) {
      case EQ, NOT_DISTINCT ->
          whole ? new ValueRange(Math.ceil(at), Math.floor(at)) : new ValueRange(at, at);
      case LT -> new ValueRange(ALL.low, whole ? Math.ceil(at) - 1 : at);
      case LE -> new ValueRange(ALL.low, whole ? Math.floor(at) : at);
      case GT -> new ValueRange(whole ? Math.floor(at) + 1 : at, ALL.high);
      case GE -> new ValueRange(whole ? Math.ceil(at) : at, ALL.high);
      default -> ALL;
    };
  }

  private static List<ValueRange> union(Stream<ValueRange> ranges) {
    List<ValueRange> merged = new ArrayList<>();
    for (ValueRange range :
        ranges
            .filter(each -> !each.isEmpty())
            .sorted(Comparator.comparingDouble(ValueRange::low))
            .toList()) {
      int last = merged.size() - 1;
      if (last >= 0 && range.low <= merged.get(last).high) {
        merged.set(
            last,
            new ValueRange(merged.get(last).low, Math.max(range.high, merged.get(last).high)));
      } else {
        merged.add(range);
      }
    }
    return merged;
  }

  private static List<ValueRange> intersection(List<ValueRange> first, List<ValueRange> second) {
    List<ValueRange> common = new ArrayList<>();
    int i = 0;
    int j = 0;
    while (i < first.size() && j < second.size()) {
      common.add(first.get(i).intersect(second.get(j)));
      if (first.get(i).high < second.get(j).high) {
        i++;
      } else {
        j++;
      }
    }
    return union(common.stream());
  }
}
