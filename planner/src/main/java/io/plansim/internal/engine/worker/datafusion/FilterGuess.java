package io.plansim.internal.engine.worker.datafusion;

import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.logical.ExprTypes;
import io.plansim.internal.logical.analysis.ValueRange;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;

/** DataFusion's estimate of a filter: from the columns' bounds if it can analyse every term. */
final class FilterGuess {
  private FilterGuess() {}

  static Statistics apply(
      Statistics input, Expr condition, IntFunction<ColumnType> types, long defaultPercent) {
    if (!isAnalysable(condition, types)) {
      return kept(input, (double) defaultPercent / 100, input.ranges());
    }
    Map<Integer, ValueRange> ranges = new HashMap<>(input.ranges());
    double share = 1;
    for (int id : condition.columns().stream().toArray()) {
      ValueRange before = input.ranges().get(id);
      if (before != null) {
        ColumnType type = types.apply(id);
        ValueRange after = before.intersect(ValueRange.hull(condition, id, type));
        ranges.put(id, after);
        share *= after.isEmpty() ? 0 : values(after, type) / values(before, type);
      }
    }
    return kept(input, share, ranges);
  }

  /** How many values of the type a range holds. For a float that counts its bit patterns. */
  static double values(ValueRange range, ColumnType type) {
    return switch (type.kind()) {
      case DOUBLE -> (double) ordered(range.high()) - (double) ordered(range.low()) + 1;
      case FLOAT -> ((double) ordered(range.high()) - (double) ordered(range.low())) / 0x1p29 + 1;
      default -> range.high() - range.low() + 1;
    };
  }

  private static long ordered(double value) {
    return (long) Math.signum(value) * Double.doubleToLongBits(Math.abs(value));
  }

  private static Statistics kept(Statistics input, double share, Map<Integer, ValueRange> ranges) {
    return new Statistics(
        Statistics.share(input.rows(), share),
        false,
        input.bytes().times(share),
        input.columns(),
        ranges);
  }

  private static boolean isAnalysable(Expr expr, IntFunction<ColumnType> types) {
    if (!(expr instanceof Call call)) {
      return isPlainNumber(ExprTypes.of(expr, types));
    }
    boolean known =
        switch (call.op()) {
          case AND, EQ, LT, LE, GT, GE, BETWEEN, PLUS, MINUS, TIMES, DIVIDE, NEGATE, CAST -> true;
          case IN -> call.args().size() == 2;
          default -> false;
        };
    return known && call.args().stream().allMatch(arg -> isAnalysable(arg, types));
  }

  static boolean isPlainNumber(ColumnType type) {
    return type.isNumeric() && type.kind() != ColumnType.Kind.DECIMAL;
  }
}
