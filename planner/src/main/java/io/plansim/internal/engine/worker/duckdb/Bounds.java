package io.plansim.internal.engine.worker.duckdb;

import io.plansim.internal.catalog.Bound;
import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.engine.worker.duckdb.order.ScanFilters;
import io.plansim.internal.estimate.TableSize;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.ExprTypes;
import io.plansim.internal.logical.Scan;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The least and greatest values that DuckDB knows for each column, from the Parquet footers, as
 * filters and joins narrow them on the way up the plan.
 */
final class Bounds {
  /** What the bounds alone say of a condition. */
  enum Verdict {
    ALWAYS,
    NEVER,
    UNKNOWN
  }

  /** On the number line of {@link Bound#value}. */
  record Range(double min, double max, boolean nullable) {
    Range with(double least, double greatest) {
      return new Range(least, greatest, nullable);
    }
  }

  private static final Map<String, Range> DATE_PARTS =
      Map.of(
          "quarter", new Range(1, 4, false),
          "month", new Range(1, 12, false),
          "week", new Range(1, 53, false),
          "day", new Range(1, 31, false),
          "dayofweek", new Range(0, 6, false),
          "dayofyear", new Range(1, 366, false),
          "hour", new Range(0, 24, false),
          "minute", new Range(0, 60, false),
          "second", new Range(0, 60, false));

  private final List<ColumnType> types;
  private final @Nullable Range[] ranges;

  Bounds(List<ColumnType> types) {
    this.types = types;
    this.ranges = new Range[types.size()];
  }

  void read(Scan scan, TableSize size, BitSet columns) {
    for (int id = columns.nextSetBit(scan.firstColumn());
        scan.provides(id);
        id = columns.nextSetBit(id + 1)) {
      int index = id - scan.firstColumn();
      Optional<Bound> min = size.min(index);
      Optional<Bound> max = size.max(index);
      boolean nullable =
          size.nulls(index).orElse(scan.table().column(index).nullable() ? 1 : 0) > 0;
      if (min.isPresent() && max.isPresent()) {
        ranges[id] = new Range(min.get().value(), max.get().value(), nullable);
      } else if (!types.get(id).isFixedWidth()) {
        ranges[id] = new Range(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, nullable);
      }
    }
  }

  void define(int id, @Nullable Range range) {
    ranges[id] = range;
  }

  /** A read that can give no row takes the footer's figures with it. */
  void forget(BitSet columns) {
    columns.stream().filter(id -> id < ranges.length).forEach(id -> ranges[id] = null);
  }

  void mayBeNull(BitSet columns) {
    columns.stream()
        .filter(id -> id < ranges.length)
        .forEach(
            id -> {
              Range range = ranges[id];
              ranges[id] = range == null ? null : new Range(range.min(), range.max(), true);
            });
  }

  @Nullable Range of(Expr expr) {
    if (expr instanceof ColumnRef column) {
      return ranges[column.id()];
    }
    if (expr instanceof Literal literal) {
      return literal.value() instanceof BigDecimal number
          ? new Range(number.doubleValue(), number.doubleValue(), false)
          : null;
    }
    if (!(expr instanceof Call call) || call.args().isEmpty()) {
      return null;
    }
    Range first = of(call.arg(0));
    return switch (call.op()) {
      case CAST -> type(call.arg(0)).isNumeric() ? first : null;
      case NEGATE -> first == null ? null : first.with(-first.max(), -first.min());
      case PLUS -> arithmetic(call, first, Double::sum);
      case MINUS -> arithmetic(call, first, (a, b) -> a - b);
      case TIMES -> arithmetic(call, first, (a, b) -> a * b);
      case CASE -> ofBranches(call);
      case FUNCTION -> ofDatePart(call.name().toLowerCase(Locale.ROOT), type(call.arg(0)), first);
      default -> null;
    };
  }

  ColumnType type(Expr expr) {
    return ExprTypes.of(expr, types::get);
  }

  /** Covers them all; unknown if one is. */
  static @Nullable Range union(@Nullable Range first, @Nullable Range second) {
    return first == null || second == null
        ? null
        : new Range(
            Math.min(first.min(), second.min()),
            Math.max(first.max(), second.max()),
            first.nullable() || second.nullable());
  }

  private @Nullable Range arithmetic(
      Call call, @Nullable Range left, DoubleBinaryOperator operator) {
    Range right = of(call.arg(1));
    if (left == null || right == null || !type(call).isInteger()) {
      return null;
    }
    double[] corners = {
      operator.applyAsDouble(left.min(), right.min()),
          operator.applyAsDouble(left.min(), right.max()),
      operator.applyAsDouble(left.max(), right.min()),
          operator.applyAsDouble(left.max(), right.max())
    };
    Arrays.sort(corners);
    return new Range(corners[0], corners[3], left.nullable() || right.nullable());
  }

  private @Nullable Range ofBranches(Call choice) {
    Range all = of(choice.arg(choice.args().size() - 1));
    for (int i = 1; i < choice.args().size(); i += 2) {
      all = union(all, of(choice.arg(i)));
    }
    return all;
  }

  private static @Nullable Range ofDatePart(String part, ColumnType type, @Nullable Range moments) {
    if (!part.equals("year")) {
      return type.isTemporal() ? DATE_PARTS.get(part) : null;
    }
    return moments == null || !type.isTemporal()
        ? null
        : moments.with(year(moments.min(), type), year(moments.max(), type));
  }

  private static int year(double moment, ColumnType type) {
    double days = type.kind() == ColumnType.Kind.DATE ? moment : moment / Bound.SECONDS_PER_DAY;
    return LocalDate.ofEpochDay((int) Math.floor(days)).getYear();
  }

  Verdict judge(Expr condition) {
    if (!(condition instanceof Call call)) {
      return Verdict.UNKNOWN;
    }
    if (call.op().isComparison()) {
      return compare(call);
    }
    if (call.op() == Op.IS_NULL || call.op() == Op.IS_NOT_NULL) {
      Range value = of(call.arg(0));
      return value == null || value.nullable()
          ? Verdict.UNKNOWN
          : call.op() == Op.IS_NULL ? Verdict.NEVER : Verdict.ALWAYS;
    }
    List<Expr> terms =
        switch (call.op()) {
          case AND, OR -> call.args();
          case IN ->
              call.args().stream()
                  .skip(1)
                  .<Expr>map(item -> Expr.call(Op.EQ, call.arg(0), item))
                  .toList();
          default -> List.of();
        };
    List<Verdict> verdicts = terms.stream().map(this::judge).distinct().toList();
    Verdict decisive = call.op() == Op.AND ? Verdict.NEVER : Verdict.ALWAYS;
    return verdicts.contains(decisive)
        ? decisive
        : verdicts.size() == 1 ? verdicts.get(0) : Verdict.UNKNOWN;
  }

  private Verdict compare(Call test) {
    Range left = of(test.arg(0));
    Range right = against(test);
    if (left == null || right == null) {
      return Verdict.UNKNOWN;
    }
    boolean mirrored = test.op() == Op.GT || test.op() == Op.GE;
    Range low = mirrored ? right : left;
    Range high = mirrored ? left : right;
    // A string's place is that of its first letters, so equal places prove nothing.
    boolean isText = type(test.arg(0)).kind() == ColumnType.Kind.STRING;
    if (isText && !(test.arg(1) instanceof Literal)) {
      return Verdict.UNKNOWN;
    }
    boolean strict = !isText && (test.op() == Op.LT || test.op() == Op.GT);
    if (test.op() == Op.EQ) {
      return low.min() > high.max() || high.min() > low.max() ? Verdict.NEVER : Verdict.UNKNOWN;
    } else if (!test.op().isInequality()) {
      return Verdict.UNKNOWN;
    } else if (strict ? low.min() >= high.max() : low.min() > high.max()) {
      return Verdict.NEVER;
    }
    boolean holds = strict ? low.max() < high.min() : low.max() <= high.min();
    return holds && !isText && !low.nullable() && !high.nullable()
        ? Verdict.ALWAYS
        : Verdict.UNKNOWN;
  }

  /**
   * A comparison's second argument; a date or a string is only a number beside a column that says
   * so.
   */
  private @Nullable Range against(Call test) {
    ColumnType type = type(test.arg(0));
    if ((type.isTemporal() || type.kind() == ColumnType.Kind.STRING)
        && test.arg(1) instanceof Literal literal
        && literal.value() != null) {
      return Bound.parse(literal.value().toString(), type)
          .map(bound -> new Range(bound.value(), bound.value(), false))
          .orElse(null);
    }
    return of(test.arg(1));
  }

  /** Goes on with only the rows that pass. A strict comparison keeps its limit in the range. */
  void assume(Expr condition) {
    if (condition instanceof Call list
        && list.op() == Op.IN
        && !ScanFilters.isScatteredList(list)) {
      Range items = of(list.arg(1));
      for (Expr item : list.args().subList(1, list.args().size())) {
        items = union(items, of(item));
      }
      narrow(list.arg(0), Op.EQ, items);
    } else if (condition instanceof Call test
        && test.op().isComparison()
        && test.op() != Op.NOT_DISTINCT) {
      boolean bare = !(test.arg(0) instanceof Call) && !(test.arg(1) instanceof Call);
      Range left = bare ? of(test.arg(0)) : null;
      narrow(test.arg(0), test.op(), bare ? of(test.arg(1)) : null);
      narrow(test.arg(1), test.op().mirrored(), left);
    }
  }

  private void narrow(Expr expr, Op op, @Nullable Range other) {
    Range own = expr instanceof ColumnRef ? of(expr) : null;
    if (own == null) {
      return;
    }
    double min = own.min();
    double max = own.max();
    if (other != null && type(expr).isNumeric() && op != Op.NE) {
      min = op == Op.LT || op == Op.LE ? min : Math.max(min, other.min());
      max = op == Op.GT || op == Op.GE ? max : Math.min(max, other.max());
    }
    ranges[((ColumnRef) expr).id()] = new Range(min, max, false);
  }
}
