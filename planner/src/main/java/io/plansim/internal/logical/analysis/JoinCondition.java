package io.plansim.internal.logical.analysis;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.Join;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The conjuncts of a join's condition, by the sides that they read.
 *
 * @param comparisons those that compare an expression of one side with one of the other, turned so
 *     that the first argument is the left side's
 * @param leftOnly those that read no right column, constants included
 * @param other those that read both sides in another way, such as an OR
 */
public record JoinCondition(
    List<Call> comparisons, List<Expr> leftOnly, List<Expr> rightOnly, List<Expr> other) {

  public static JoinCondition of(Join join) {
    return of(join.condition(), join.left().columnSet(), join.right().columnSet());
  }

  public static JoinCondition of(Expr condition, BitSet left, BitSet right) {
    List<Call> comparisons = new ArrayList<>();
    List<Expr> leftOnly = new ArrayList<>();
    List<Expr> rightOnly = new ArrayList<>();
    List<Expr> other = new ArrayList<>();
    for (Expr term : condition.conjuncts()) {
      BitSet read = term.columns();
      if (!read.intersects(right)) {
        leftOnly.add(term);
      } else if (!read.intersects(left)) {
        rightOnly.add(term);
      } else if (term instanceof Call call && compares(call, left, right)) {
        comparisons.add(call);
      } else if (term instanceof Call call && compares(call, right, left)) {
        comparisons.add(Expr.call(call.op().mirrored(), call.arg(1), call.arg(0)));
      } else {
        other.add(term);
      }
    }
    return new JoinCondition(
        List.copyOf(comparisons),
        List.copyOf(leftOnly),
        List.copyOf(rightOnly),
        List.copyOf(other));
  }

  /** The comparisons that can be a hash join's keys: {@code =} and IS NOT DISTINCT FROM. */
  public List<Call> equalities() {
    return comparisons.stream().filter(call -> call.is(Op.EQ) || call.is(Op.NOT_DISTINCT)).toList();
  }

  /** The comparisons by {@code < <= > >=}. */
  public List<Call> inequalities() {
    return comparisons.stream().filter(call -> call.op().isInequality()).toList();
  }

  private static boolean compares(Call call, BitSet first, BitSet second) {
    return call.op().isComparison()
        && !call.arg(0).columns().intersects(second)
        && !call.arg(1).columns().intersects(first);
  }
}
