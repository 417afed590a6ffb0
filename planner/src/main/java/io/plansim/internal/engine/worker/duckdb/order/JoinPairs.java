package io.plansim.internal.engine.worker.duckdb.order;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;

/**
 * The pairs of connected sets that DuckDB's exhaustive search (DPhyp) weighs, in its order, which
 * settles ties. They depend on the graph alone, so they are listed once for all sizes.
 */
final class JoinPairs {
  private static final int GREEDY_FROM_RELATIONS = 12;
  private static final int GREEDY_FROM_PAIRS = 10_000;

  /** Two sets of relations to join. */
  record Pair(long left, long right) {}

  final List<Pair> pairs = new ArrayList<>();

  /** Whether the search gives up, and goes on greedily. */
  final boolean endsGreedily;

  /** In both directions, with the cross products that the search allowed itself. */
  final List<Pair> edges = new ArrayList<>();

  private final JoinGraph graph;
  private final Set<Long> planned = new HashSet<>();

  JoinPairs(JoinGraph graph) {
    this.graph = graph;
    for (JoinGraph.Link link : graph.links) {
      if (link.isEdge()) {
        edges.add(new Pair(link.left(), link.right()));
        edges.add(new Pair(link.right(), link.left()));
      }
    }
    if (graph.relations.size() < GREEDY_FROM_RELATIONS) {
      search();
      if (!planned.contains(graph.all()) && !isExhausted()) {
        allowCrossProducts();
        search();
      }
    }
    endsGreedily = isExhausted() || !planned.contains(graph.all());
  }

  boolean areConnected(long left, long right) {
    for (Pair edge : edges) {
      if ((edge.left() & ~left) == 0 && (edge.right() & ~right) == 0) {
        return true;
      }
    }
    return false;
  }

  private void allowCrossProducts() {
    long free = graph.all() & ~graph.subqueries;
    for (long left : singles(free)) {
      singles(free & ~left).forEach(right -> edges.add(new Pair(left, right)));
    }
  }

  private void search() {
    planned.addAll(singles(graph.all()));
    for (long start = Long.highestOneBit(graph.all()); start > 0; start >>= 1) {
      pairWithComplements(start);
      grow(start, start | (start - 1), this::pairWithComplements);
    }
  }

  private void pairWithComplements(long left) {
    long excluded = left | (Long.lowestOneBit(left) - 1);
    long neighbours = neighbours(left, excluded);
    for (long rest = neighbours; rest != 0; rest &= ~Long.highestOneBit(rest)) {
      long right = Long.highestOneBit(rest);
      emit(left, right);
      grow(right, excluded | rest, grown -> emit(left, grown));
    }
  }

  /** Visits each planned set that this one grows into by way of its neighbours. */
  private void grow(long set, long excluded, LongConsumer visit) {
    long neighbours = isExhausted() ? 0 : neighbours(set, excluded);
    List<Long> additions = subsetsBySize(neighbours);
    for (long addition : additions) {
      if (planned.contains(set | addition)) {
        visit.accept(set | addition);
      }
    }
    for (long addition : additions) {
      grow(set | addition, excluded | neighbours, visit);
    }
  }

  private void emit(long left, long right) {
    if (!isExhausted() && areConnected(left, right)) {
      pairs.add(new Pair(left, right));
      planned.add(left | right);
    }
  }

  private boolean isExhausted() {
    return pairs.size() >= GREEDY_FROM_PAIRS - 1;
  }

  private long neighbours(long set, long excluded) {
    long found = 0;
    for (Pair edge : edges) {
      found |= (edge.left() & ~set) == 0 ? Long.lowestOneBit(edge.right()) : 0;
    }
    return found & ~excluded;
  }

  private static List<Long> subsetsBySize(long set) {
    List<Long> members = singles(set);
    List<Long> subsets = new ArrayList<>(members);
    for (int i = 0; i < subsets.size(); i++) {
      for (long member : members) {
        if (member > subsets.get(i)) {
          subsets.add(subsets.get(i) | member);
        }
      }
    }
    return subsets;
  }

  static List<Long> singles(long set) {
    List<Long> members = new ArrayList<>();
    for (long rest = set; rest != 0; rest &= rest - 1) {
      members.add(Long.lowestOneBit(rest));
    }
    return members;
  }
}
