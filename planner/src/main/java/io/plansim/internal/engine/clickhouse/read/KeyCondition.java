package io.plansim.internal.engine.clickhouse.read;

import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.expr.Op;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;

/** The values of one column that a filter allows, as ClickHouse's index analysis sees them. */
final class KeyCondition {
  private static final double INFINITY = Double.POSITIVE_INFINITY;

  private final int id;
  private final ColumnType type;
  private final Ranges ranges;
  private boolean complete = true;

  KeyCondition(Expr filter, int id, ColumnType type) {
    this.id = id;
    this.type = type;
    this.ranges = allowed(filter, false);
  }

  Ranges ranges() {
    return ranges;
  }

  /** False if the engine may narrow further by a test that plansim cannot evaluate. */
  boolean isComplete() {
    return complete;
  }

  static boolean isDiscrete(ColumnType type) {
    return type.isInteger() || type.isTemporal() || type.kind() == ColumnType.Kind.BOOL;
  }

  private Ranges allowed(Expr test, boolean negated) {
    if (test instanceof Literal literal) {
      return literal.isTrue() != negated ? Ranges.ALL : Ranges.NONE;
    }
    if (!(test instanceof Call call)) {
      return Ranges.ALL;
    }
    return switch (call.op()) {
      case NOT -> allowed(call.arg(0), !negated);
      case AND, OR -> combined(call.args(), (call.op() == Op.AND) != negated, negated);
      case BETWEEN ->
          combined(
              List.of(
                  Expr.call(Op.GE, call.arg(0), call.arg(1)),
                  Expr.call(Op.LE, call.arg(0), call.arg(2))),
              !negated,
              negated);
      case IN -> negated ? Ranges.ALL : combined(equalities(call), false, false);
      case IS_NULL, IS_NOT_NULL -> Ranges.ALL;
      default -> call.columns().get(id) ? test(call, negated) : Ranges.ALL;
    };
  }

  private static List<Expr> equalities(Call in) {
    return in.args().stream().skip(1).<Expr>map(item -> Expr.call(Op.EQ, in.arg(0), item)).toList();
  }

  private Ranges combined(List<Expr> tests, boolean allHold, boolean negated) {
    List<Ranges> each = tests.stream().map(test -> allowed(test, negated)).toList();
    return allHold ? each.stream().reduce(Ranges.ALL, Ranges::intersect) : Ranges.union(each);
  }

  private Ranges test(Call call, boolean negated) {
    if (!call.op().isComparison()) {
      return unknown();
    }
    boolean keyOnLeft = call.arg(0).columns().get(id);
    Expr ofKey = call.arg(keyOnLeft ? 0 : 1);
    Expr other = call.arg(keyOnLeft ? 1 : 0);
    Op op = keyOnLeft ? call.op() : call.op().mirrored();
    op = negated ? negation(op) : op;
    if (op == Op.NE || !other.columns().isEmpty() || ofKey.is(Op.MODULO)) {
      return Ranges.ALL;
    }
    Optional<Monotonic> function = Monotonic.of(ofKey, id, type);
    OptionalDouble value =
        function.map(found -> found.placeOf(other)).orElse(OptionalDouble.empty());
    return function.isEmpty() || value.isEmpty()
        ? unknown()
        : solve(function.get(), op, value.getAsDouble());
  }

  private Ranges solve(Monotonic function, Op op, double value) {
    double from = value;
    double through = value;
    // A string's place is that of its first letters only, so its bounds are never strict.
    double below = type.isFixedWidth() ? Math.nextDown(value) : value;
    double above = type.isFixedWidth() ? Math.nextUp(value) : value;
    if (isDiscrete(type)) {
      from = firstReaching(function.function(), value);
      above = firstReaching(function.function(), Math.nextUp(value));
      below = from - 1;
      through = above - 1;
    }
    return switch (op) {
      case LT -> Ranges.of(-INFINITY, below);
      case LE -> Ranges.of(-INFINITY, through);
      case GT -> Ranges.of(above, INFINITY);
      case GE -> Ranges.of(from, INFINITY);
      default -> Ranges.of(from, Math.max(through, Math.abs(value) < 0x1p52 ? through : from));
    };
  }

  /** The least whole number at which a function that never falls is at least the value. */
  private static double firstReaching(DoubleUnaryOperator function, double value) {
    double low = -0x1p65;
    double high = 0x1p65;
    for (double middle = 0; middle > low && middle < high; middle = Math.floor((low + high) / 2)) {
      if (function.applyAsDouble(middle) >= value) {
        high = middle;
      } else {
        low = middle;
      }
    }
    return high;
  }

  private static Op negation(Op op) {
    return switch (op) {
      case LT -> Op.GE;
      case LE -> Op.GT;
      case GT -> Op.LE;
      case GE -> Op.LT;
      case NE -> Op.EQ;
      default -> Op.NE;
    };
  }

  private Ranges unknown() {
    complete = false;
    return Ranges.ALL;
  }
}
