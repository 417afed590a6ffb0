package io.plansim.internal.logical.analysis;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.logical.Block;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Project;

/** Narrows outer joins whose NULL-padded rows a condition above them would drop anyway. */
final class OuterJoins {
  private OuterJoins() {}

  /** The kind that a join can have under a filter. */
  static Join.Kind narrowed(Join join, Expr above) {
    Join.Kind kind = join.kind();
    if (!kind.isOuter() || join.modifiers().any()) {
      return kind;
    }
    boolean keepsLeft =
        kind.keepsUnmatchedLeft() && !Predicates.rejectsNulls(above, join.right().columnSet());
    boolean keepsRight =
        kind.keepsUnmatchedRight() && !Predicates.rejectsNulls(above, join.left().columnSet());
    if (keepsLeft) {
      return keepsRight ? Join.Kind.FULL : Join.Kind.LEFT;
    }
    return keepsRight ? Join.Kind.RIGHT : Join.Kind.INNER;
  }

  /** A join's own condition is such a filter on each side whose unmatched rows it drops. */
  static Join withNarrowedSides(Join join) {
    Join.Kind kind = join.kind();
    boolean filtersRight =
        !kind.keepsUnmatchedRight() && kind != Join.Kind.NULL_AWARE_ANTI && kind != Join.Kind.MARK;
    return join.withSides(
        kind.keepsUnmatchedLeft() ? join.left() : under(join.left(), join.condition()),
        filtersRight ? under(join.right(), join.condition()) : join.right());
  }

  private static LogicalNode under(LogicalNode node, Expr condition) {
    if (node instanceof Join join) {
      return join.with(narrowed(join, condition), join.condition())
          .mapInputs(side -> under(side, condition));
    }
    boolean passesRows = node instanceof Block || node instanceof Project || node instanceof Filter;
    return passesRows ? node.mapInputs(input -> under(input, condition)) : node;
  }
}
