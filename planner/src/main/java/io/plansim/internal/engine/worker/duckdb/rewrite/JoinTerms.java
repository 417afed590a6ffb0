package io.plansim.internal.engine.worker.duckdb.rewrite;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.analysis.Predicates;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * A condition sorted by the sides of a join that its terms read.
 *
 * @param comparisons of the left side, in their first argument, with the right
 * @param others read both sides in some other way
 */
public record JoinTerms(
    List<Expr> left, List<Expr> right, List<Call> comparisons, List<Expr> others) {

  public static JoinTerms of(Join join) {
    return of(join, join.condition().conjuncts());
  }

  static JoinTerms of(Join join, List<Expr> terms) {
    BitSet left = join.left().columnSet();
    BitSet right = join.right().columnSet();
    JoinTerms sorted =
        new JoinTerms(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (Expr term : terms) {
      if (Predicates.readsOnly(term, left)) {
        sorted.left.add(term);
      } else if (Predicates.readsOnly(term, right)) {
        sorted.right.add(term);
      } else if (compares(term, left, right)) {
        sorted.comparisons.add((Call) term);
      } else if (compares(term, right, left)) {
        sorted.comparisons.add(mirrored((Call) term));
      } else {
        sorted.others.add(term);
      }
    }
    return sorted;
  }

  public static boolean isEquality(Call comparison) {
    return comparison.op() == Op.EQ || comparison.op() == Op.NOT_DISTINCT;
  }

  public static Call mirrored(Call comparison) {
    return Expr.call(comparison.op().mirrored(), comparison.arg(1), comparison.arg(0));
  }

  /** Whether comparisons are all that there is. Any other join tests each pair of rows. */
  public boolean onlyCompares() {
    return !comparisons.isEmpty() && left.isEmpty() && right.isEmpty() && others.isEmpty();
  }

  /** The terms that read both sides. */
  List<Expr> across() {
    return Nodes.concat(List.copyOf(comparisons), others);
  }

  private static boolean compares(Expr term, BitSet first, BitSet second) {
    return term instanceof Call call
        && call.op().isComparison()
        && Predicates.readsOnly(call.arg(0), first)
        && Predicates.readsOnly(call.arg(1), second);
  }
}
