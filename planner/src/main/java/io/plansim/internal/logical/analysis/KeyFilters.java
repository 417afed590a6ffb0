package io.plansim.internal.logical.analysis;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Subquery;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the tests against constants that hold of one side's join keys, and so of the other's. */
final class KeyFilters {
  private KeyFilters() {}

  /**
   * The tests for the other side.
   *
   * @param pushed conjuncts that are on their way into {@code side}
   * @param place which argument of each key is that side's
   * @param onlyPushed leaves out the filters that already stand in {@code side}
   */
  static Expr copied(
      LogicalNode side, List<Expr> pushed, List<Call> keys, int place, boolean onlyPushed) {
    if (keys.isEmpty()) {
      return Literal.TRUE;
    }
    List<Expr> facts = new ArrayList<>(pushed);
    if (!onlyPushed) {
      addFacts(side, facts);
    }
    Map<Integer, List<Integer>> equalTo = equalColumns(facts);
    List<Expr> copies = new ArrayList<>();
    for (Call key : keys) {
      if (key.arg(place) instanceof ColumnRef own
          && key.arg(1 - place) instanceof ColumnRef other) {
        Set<Integer> same = reachable(own.id(), equalTo);
        for (Expr fact : facts) {
          if (fact.columns().cardinality() == 1
              && same.contains(fact.columns().nextSetBit(0))
              && Predicates.rejectsNulls(fact, fact.columns())) {
            copies.add(fact.substitute(column -> other));
          }
        }
      }
    }
    return Expr.and(copies);
  }

  /** Adds conjuncts that are true of every row that a node gives. */
  private static void addFacts(LogicalNode node, List<Expr> facts) {
    if (node instanceof Filter filter) {
      facts.addAll(filter.condition().conjuncts());
    }
    if (node instanceof Join join) {
      if (!join.kind().keepsUnmatchedLeft() && !join.kind().keepsUnmatchedRight()) {
        facts.addAll(join.condition().conjuncts());
      }
      if (!join.kind().keepsUnmatchedRight()) {
        addFacts(join.left(), facts);
      }
      if (!join.kind().keepsUnmatchedLeft()) {
        addFacts(join.right(), facts);
      }
    } else if (node instanceof Subquery subquery) {
      addFacts(subquery.input(), facts);
    } else if (node instanceof LogicalNode.Unary unary
        && !(node instanceof Aggregate sets && sets.hasGroupingSets())) {
      addFacts(unary.input(), facts);
    }
  }

  private static Map<Integer, List<Integer>> equalColumns(List<Expr> facts) {
    Map<Integer, List<Integer>> equalTo = new HashMap<>();
    for (Expr fact : facts) {
      if (fact instanceof Call call
          && call.is(Op.EQ)
          && call.arg(0) instanceof ColumnRef first
          && call.arg(1) instanceof ColumnRef second) {
        equalTo.computeIfAbsent(first.id(), id -> new ArrayList<>()).add(second.id());
        equalTo.computeIfAbsent(second.id(), id -> new ArrayList<>()).add(first.id());
      }
    }
    return equalTo;
  }

  private static Set<Integer> reachable(int start, Map<Integer, List<Integer>> equalTo) {
    Set<Integer> found = new HashSet<>(List.of(start));
    Deque<Integer> open = new ArrayDeque<>(found);
    while (!open.isEmpty()) {
      equalTo.getOrDefault(open.pop(), List.of()).stream().filter(found::add).forEach(open::push);
    }
    return found;
  }
}
