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

  final List<JoinEdges.Pair> pairs = new ArrayList<>();

  /** Whether the search gives up, and goes on greedily. */
  final boolean endsGreedily;

  private final JoinGraph graph;
  private final Set<Long> planned = new HashSet<>();
  private JoinEdges edges;
  private int tried;

  JoinPairs(JoinGraph graph) {
    this.graph = graph;
    this.edges = new JoinEdges(graph);
    if (graph.relations.size() < GREEDY_FROM_RELATIONS) {
      search();
      if (!planned.contains(graph.all()) && !isExhausted()) {
        edges = edges.withCrossProducts();
        tried = graph.isWide ? 0 : tried;
        search();
      }
    }
    endsGreedily = isExhausted() || !planned.contains(graph.all());
  }

  /** With the cross products that the search allowed itself. */
  JoinEdges edges() {
    return edges;
  }

  private void search() {
    planned.addAll(JoinEdges.singles(graph.all()));
    for (long start = Long.highestOneBit(graph.all()); start > 0; start >>= 1) {
      pairWithComplements(start);
      grow(start, start | (start - 1), this::pairWithComplements);
    }
  }

  private void pairWithComplements(long left) {
    long excluded = left | (Long.lowestOneBit(left) - 1);
    long neighbours = edges.neighbours(left, excluded);
    for (long rest = neighbours; rest != 0; rest &= ~Long.highestOneBit(rest)) {
      long right = Long.highestOneBit(rest);
      emit(left, right);
      grow(right, excluded | rest, grown -> emit(left, grown));
    }
  }

  /** Visits each planned set that this one grows into by way of its neighbours. */
  private void grow(long set, long excluded, LongConsumer visit) {
    long neighbours = isExhausted() ? 0 : edges.neighbours(set, excluded);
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
    if (!isExhausted() && edges.touch(left, right)) {
      tried++;
      JoinEdges.Pair pair = edges.pair(left, right);
      if (pair != null) {
        pairs.add(pair);
        planned.add(left | right);
      }
    }
  }

  private boolean isExhausted() {
    return tried >= GREEDY_FROM_PAIRS - 1;
  }

  private static List<Long> subsetsBySize(long set) {
    List<Long> members = JoinEdges.singles(set);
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
}
