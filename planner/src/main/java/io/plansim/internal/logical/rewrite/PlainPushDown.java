package io.plansim.internal.logical.rewrite;

import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.analysis.Predicates;
import java.util.BitSet;
import java.util.List;

/**
 * The textbook policy at joins: a term goes to the side that it reads if that side is not padded,
 * and one over both sides of an inner join becomes part of its condition.
 */
public class PlainPushDown extends FilterPushDown {

  @Override
  protected boolean passes(LogicalNode node, Expr term) {
    return !(node instanceof Aggregate group && group.hasGroupingSets());
  }

  @Override
  protected LogicalNode atJoin(Join join, PushedTerms above) {
    BitSet left = join.left().columnSet();
    BitSet right = join.right().columnSet();
    JoinKind kind = join.kind();
    // A join that picks one of several matches, or says whether there is one, must see them all.
    boolean any = join.modifiers().any();
    boolean seesNulls = kind == JoinKind.NULL_AWARE_ANTI || kind == JoinKind.MARK;

    PushedTerms on = PushedTerms.of(List.of(Predicates.factorOr(join.condition())));
    PushedTerms toLeft = PushedTerms.of(on.takeIf(kind.requiresRight(), left));
    PushedTerms toRight = PushedTerms.of(on.takeIf(kind.requiresLeft() && !seesNulls, right));
    toLeft.with(
        above.takeIf(
            kind.requiresLeft() && kind.keepsLeft() && (!any || kind == JoinKind.LEFT), left));
    toRight.with(above.takeIf(kind.requiresRight() && kind.keepsRight() && !any, right));
    on.with(above.take(term -> kind.isInnerOrCross() && !any));

    return above.over(
        join.on(on.all()).withSides(push(join.left(), toLeft), push(join.right(), toRight)));
  }
}
