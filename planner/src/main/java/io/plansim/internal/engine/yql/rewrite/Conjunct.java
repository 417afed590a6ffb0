package io.plansim.internal.engine.yql.rewrite;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.input.Position;
import java.util.List;

/** One AND term of a condition, with its place in the script. */
record Conjunct(Expr expr, Position position) {
  static List<Conjunct> of(Expr condition, Position position) {
    return condition.conjuncts().stream().map(term -> new Conjunct(term, position)).toList();
  }
}
