package io.plansim.internal.engine.worker.datafusion;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.ExprTypes;
import io.plansim.internal.logical.analysis.Predicates;
import io.plansim.internal.logical.analysis.Ranges;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;

/** DataFusion's estimate of a filter: from the columns' bounds if it can analyse every term. */
final class FilterGuess {
  private FilterGuess() {}

  static Statistics apply(
      Statistics input, Expr condition, IntFunction<ColumnType> types, long defaultPercent) {
    if (!isAnalysable(condition, types)) {
      return kept(input, (double) defaultPercent / 100, input.beliefs());
    }
    Map<Integer, ColumnBelief> beliefs = new HashMap<>(input.beliefs());
    double share = 1;
    for (int id : condition.columns().stream().toArray()) {
      ColumnBelief known = input.beliefs().get(id);
      if (known != null && known.isCountable()) {
        Range<Double> before = known.range();
        ColumnType type = types.apply(id);
        RangeSet<Double> passing =
            Ranges.allowed(condition, test -> allowed(test, id, type)).subRangeSet(before);
        Range<Double> after = passing.isEmpty() ? Range.closedOpen(0.0, 0.0) : passing.span();
        beliefs.put(id, new ColumnBelief(after, known.nulls()));
        share *= after.isEmpty() ? 0 : values(after, type) / values(before, type);
      }
    }
    // The analysis gives every column bounds, if only NULL.
    input.columns().forEach(id -> beliefs.putIfAbsent(id, ColumnBelief.NULL_BOUNDS));
    if (share == 0) {
      beliefs.putAll(input.beliefs());
    }
    return kept(input, share, beliefs);
  }

  private static RangeSet<Double> allowed(Call test, int id, ColumnType type) {
    if (Predicates.testedColumn(test) != id) {
      return Ranges.all();
    }
    Call turned = test.arg(0) instanceof Literal ? test.mirrored() : test;
    double at = ((Number) requireNonNull(((Literal) turned.arg(1)).value())).doubleValue();
    double below = type.isInteger() ? Math.floor(at) : at;
    double above = type.isInteger() ? Math.ceil(at) : at;
    int step = type.isInteger() ? 1 : 0;
    return switch (turned.op()) {
      case LT -> Ranges.compared(Op.LE, above - step);
      case LE -> Ranges.compared(Op.LE, below);
      case GT -> Ranges.compared(Op.GE, below + step);
      case GE -> Ranges.compared(Op.GE, above);
      default -> below < above ? ImmutableRangeSet.of() : Ranges.compared(Op.EQ, at);
    };
  }

  /** How many values of the type a range holds. For a float that counts its bit patterns. */
  static double values(Range<Double> range, ColumnType type) {
    return switch (type.kind()) {
      case DOUBLE ->
          (double) ordered(range.upperEndpoint()) - (double) ordered(range.lowerEndpoint()) + 1;
      case FLOAT ->
          ((double) ordered(range.upperEndpoint()) - (double) ordered(range.lowerEndpoint()))
                  / 0x1p29
              + 1;
      default -> range.upperEndpoint() - range.lowerEndpoint() + 1;
    };
  }

  private static long ordered(double value) {
    return (long) Math.signum(value) * Double.doubleToLongBits(Math.abs(value));
  }

  private static Statistics kept(
      Statistics input, double share, Map<Integer, ColumnBelief> beliefs) {
    return new Statistics(
        Statistics.share(input.rows(), share),
        false,
        input.bytes().times(share),
        input.columns(),
        beliefs);
  }

  static boolean isAnalysable(Expr expr, IntFunction<ColumnType> types) {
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
