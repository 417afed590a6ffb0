package io.plansim.internal.logical.analysis;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.Clause;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.LogicalNode;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Conjuncts on their way down a tree, each once, with the place where it was written. */
final class Terms {
  private record Place(Clause clause, Position position) {}

  private final Map<Expr, Place> places = new LinkedHashMap<>();

  void add(Expr condition, Clause clause, Position position) {
    condition.conjuncts().forEach(term -> places.putIfAbsent(term, new Place(clause, position)));
  }

  Terms with(Terms more) {
    more.places.forEach(places::putIfAbsent);
    return this;
  }

  List<Expr> all() {
    return new ArrayList<>(places.keySet());
  }

  /** Removes and gives the terms that pass a test. One that is volatile never moves. */
  Terms take(Predicate<Expr> test) {
    return takeAs(term -> test.test(term) ? term : null);
  }

  /** Removes each term that has another form, and gives those forms. */
  Terms takeAs(Function<Expr, @Nullable Expr> form) {
    Terms taken = new Terms();
    for (Iterator<Map.Entry<Expr, Place>> each = places.entrySet().iterator(); each.hasNext(); ) {
      Map.Entry<Expr, Place> term = each.next();
      Expr moved = form.apply(term.getKey());
      if (moved != null && !Predicates.isVolatile(moved)) {
        taken.add(moved, term.getValue().clause(), term.getValue().position());
        each.remove();
      }
    }
    return taken;
  }

  /** A node under a filter of these terms, if there are any. */
  LogicalNode over(LogicalNode node) {
    if (places.isEmpty()) {
      return node;
    }
    Place first = places.values().iterator().next();
    return new Filter(node, Expr.and(all()), first.clause(), first.position());
  }
}
