package io.plansim.internal.logical.rewrite;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.analysis.Predicates;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Conjuncts on their way down a tree, in order and each once. */
public final class PushedTerms {
  private final Set<Expr> terms = new LinkedHashSet<>();

  public static PushedTerms of(List<? extends Expr> conditions) {
    return new PushedTerms().with(conditions);
  }

  public PushedTerms with(List<? extends Expr> conditions) {
    conditions.forEach(condition -> terms.addAll(condition.conjuncts()));
    return this;
  }

  public List<Expr> all() {
    return List.copyOf(terms);
  }

  /** Removes and gives the terms that pass a test. One that is volatile never moves. */
  public List<Expr> take(Predicate<Expr> test) {
    return takeAs(term -> test.test(term) ? term : null);
  }

  /** Removes and gives the terms that read only these columns, if they may move at all. */
  public List<Expr> takeIf(boolean mayMove, BitSet columns) {
    return take(term -> mayMove && Predicates.readsOnly(term, columns));
  }

  /** Removes each term that has another form, and gives those forms. */
  List<Expr> takeAs(Function<Expr, @Nullable Expr> form) {
    List<Expr> taken = new ArrayList<>();
    terms.removeIf(
        term -> {
          Expr moved = form.apply(term);
          return moved != null && !Predicates.isVolatile(moved) && taken.add(moved);
        });
    return taken;
  }

  /** A node under a filter of these terms, if there are any. */
  public LogicalNode over(LogicalNode node) {
    return Filter.over(node, terms);
  }
}
