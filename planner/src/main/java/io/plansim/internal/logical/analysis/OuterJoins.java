package io.plansim.internal.logical.analysis;

import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.Join;

/** Narrows outer joins whose NULL-padded rows a condition above them would drop anyway. */
final class OuterJoins {
  private static final int LONGEST_SPELLED_LIST = 3;

  private OuterJoins() {}

  /** The kind that a join can have under a filter. */
  static JoinKind narrowed(Join join, Expr filter) {
    Expr above = comparisonsIn(filter);
    JoinKind kind = join.kind();
    if (!kind.isOuter() || join.modifiers().any()) {
      return kind;
    }
    boolean keepsLeft =
        kind.keepsUnmatchedLeft() && !Predicates.rejectsNulls(above, join.right().columnSet());
    boolean keepsRight =
        kind.keepsUnmatchedRight() && !Predicates.rejectsNulls(above, join.left().columnSet());
    if (keepsLeft) {
      return keepsRight ? JoinKind.FULL : JoinKind.LEFT;
    }
    return keepsRight ? JoinKind.RIGHT : JoinKind.INNER;
  }

  /**
   * The conjuncts that count: not LIKE, nor an IN list too long to be spelled out as equalities.
   */
  private static Expr comparisonsIn(Expr condition) {
    return Expr.and(
        condition.conjuncts().stream()
            .filter(
                term ->
                    !term.is(Op.LIKE)
                        && !term.is(Op.ILIKE)
                        && !(term instanceof Expr.Call list
                            && list.is(Op.IN)
                            && list.args().size() > LONGEST_SPELLED_LIST + 1))
            .toList());
  }
}
