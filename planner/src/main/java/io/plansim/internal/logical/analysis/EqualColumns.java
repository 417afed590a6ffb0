package io.plansim.internal.logical.analysis;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Op;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The classes of columns that some conjuncts make equal. */
public final class EqualColumns {
  private final Map<Integer, Set<Integer>> classes = new TreeMap<>();

  public EqualColumns(List<Expr> terms) {
    for (Expr term : terms) {
      if (term instanceof Expr.Call call
          && call.is(Op.EQ)
          && call.arg(0) instanceof Expr.ColumnRef first
          && call.arg(1) instanceof Expr.ColumnRef second) {
        Set<Integer> merged = new TreeSet<>(classOf(first.id()));
        merged.addAll(classOf(second.id()));
        merged.forEach(id -> classes.put(id, merged));
      }
    }
  }

  public Set<Integer> classOf(int column) {
    return classes.getOrDefault(column, Set.of(column));
  }

  /** Those with more than one member. */
  public List<Set<Integer>> all() {
    return classes.values().stream().distinct().toList();
  }
}
