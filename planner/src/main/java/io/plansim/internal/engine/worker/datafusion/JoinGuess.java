package io.plansim.internal.engine.worker.datafusion;

import com.google.common.collect.Range;
import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.logical.ExprTypes;
import io.plansim.internal.number.Saturating;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** DataFusion's estimate of a join's rows, from the bounds of its keys. */
final class JoinGuess {
  private JoinGuess() {}

  /** {@code keys} are equalities of a left column with a right one. */
  static Statistics apply(
      JoinKind kind,
      Statistics left,
      Statistics right,
      List<Call> keys,
      IntFunction<ColumnType> types) {
    boolean onlyLeft = kind.isSemiOrAnti() || kind == JoinKind.MARK;
    List<Integer> columns =
        onlyLeft
            ? left.columns()
            : Stream.concat(left.columns().stream(), right.columns().stream()).toList();
    long rows = rows(kind, left, right, keys, types);
    Map<Integer, Range<Double>> ranges = new HashMap<>();
    if (rows != Statistics.UNKNOWN) {
      ranges.putAll(left.ranges());
      ranges.putAll(right.ranges());
    }
    boolean exact = kind == JoinKind.CROSS && left.exact() && right.exact();
    return new Statistics(rows, exact, Statistics.ByteSize.NONE, columns, ranges);
  }

  private static long rows(
      JoinKind kind,
      Statistics left,
      Statistics right,
      List<Call> keys,
      IntFunction<ColumnType> types) {
    if (kind == JoinKind.CROSS) {
      return left.hasRows() && right.hasRows()
          ? Saturating.multiply(left.rows(), right.rows())
          : Statistics.UNKNOWN;
    }
    boolean disjoint =
        keys.stream()
            .anyMatch(key -> areDisjoint(range(left, key.arg(0)), range(right, key.arg(1))));
    if (kind.isSemiOrAnti() || kind == JoinKind.MARK) {
      return kind == JoinKind.LEFT_SEMI && haveDisjointColumns(left, right) ? 0 : left.rows();
    }
    long matches = disjoint ? 0 : matches(left, right, keys, types);
    if (matches == Statistics.UNKNOWN) {
      return matches;
    }
    long withLeft = kind.keepsUnmatchedLeft() ? Math.max(matches, left.rows()) : matches;
    long withRight = kind.keepsUnmatchedRight() ? Math.max(matches, right.rows()) : matches;
    return Saturating.add(withLeft, withRight - matches);
  }

  /** The product of the sides, over the values of the last key on the side that has more. */
  private static long matches(
      Statistics left, Statistics right, List<Call> keys, IntFunction<ColumnType> types) {
    double values = 0;
    for (Call key : keys) {
      Range<Double> leftRange = range(left, key.arg(0));
      Range<Double> rightRange = range(right, key.arg(1));
      if (leftRange == null || rightRange == null || !left.hasRows() || !right.hasRows()) {
        return Statistics.UNKNOWN;
      }
      ColumnType type = ExprTypes.of(key.arg(0), types);
      values = Math.max(distinct(left, leftRange, type), distinct(right, rightRange, type));
    }
    return values > 0
        ? (long) ((double) left.rows() * (double) right.rows() / values)
        : Statistics.UNKNOWN;
  }

  private static double distinct(Statistics side, Range<Double> range, ColumnType type) {
    return FilterGuess.isPlainNumber(type)
        ? Math.min((double) side.rows(), FilterGuess.values(range, type))
        : (double) side.rows();
  }

  /** For a semi join, version 44 pairs the columns by their place rather than by the keys. */
  private static boolean haveDisjointColumns(Statistics left, Statistics right) {
    return IntStream.range(0, Math.min(left.columns().size(), right.columns().size()))
        .anyMatch(
            i ->
                areDisjoint(
                    left.ranges().get(left.columns().get(i)),
                    right.ranges().get(right.columns().get(i))));
  }

  private static boolean areDisjoint(@Nullable Range<Double> left, @Nullable Range<Double> right) {
    return left != null
        && right != null
        && (!left.isConnected(right) || left.intersection(right).isEmpty());
  }

  private static @Nullable Range<Double> range(Statistics side, Expr key) {
    return key instanceof ColumnRef column ? side.ranges().get(column.id()) : null;
  }
}
