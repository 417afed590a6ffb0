package io.plansim.internal.engine.worker.duckdb.order;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which sets of relations the search may join, and by what. */
final class JoinEdges {
  /** {@code join} is null for conditions that move freely, and for a product that 1.5 adds. */
  private record Edge(long left, long right, @Nullable WrittenJoin join) {}

  /** Two sets to join; {@code whole} is the written join that this step must be, if any. */
  record Pair(long left, long right, @Nullable WrittenJoin whole) {
    Pair mirrored() {
      return new Pair(/* left= */ right, /* right= */ left, whole);
    }
  }

  private final JoinGraph graph;
  private final List<Edge> edges = new ArrayList<>();

  JoinEdges(JoinGraph graph) {
    this.graph = graph;
    for (WrittenJoin join : graph.joins) {
      if (join.isKeptWhole) {
        add(join.leftNeeds, join.rightNeeds, join);
      }
    }
    for (JoinGraph.Link link : graph.links) {
      if (link.isEdge() && !graph.wholeJoins.contains(link.source())) {
        add(link.left(), link.right(), null);
      }
    }
  }

  private void add(long left, long right, @Nullable WrittenJoin join) {
    edges.add(new Edge(left, right, join));
    edges.add(new Edge(right, left, join));
  }

  /**
   * For a graph in several parts: 1.5 allows any product, and 2.0 the written ones that it needs.
   */
  JoinEdges withCrossProducts() {
    JoinEdges more = new JoinEdges(graph);
    if (!graph.isWide) {
      long free = graph.all() & ~graph.subqueries;
      more.addProducts(free, free, null);
    }
    for (WrittenJoin join : graph.joins) {
      long both = join.left | join.right;
      if (join.isCross() && (both & ~more.reachedFrom(Long.lowestOneBit(both))) != 0) {
        more.addProducts(join.left, join.right, join);
      }
    }
    return more;
  }

  private void addProducts(long lefts, long rights, @Nullable WrittenJoin join) {
    for (long left : singles(lefts)) {
      singles(rights & ~left).forEach(right -> add(left, right, join));
    }
  }

  private long reachedFrom(long start) {
    long reached = start;
    for (long before = 0; before != reached; ) {
      before = reached;
      for (Edge edge : edges) {
        reached |= (edge.left() & reached) == 0 ? 0 : edge.left() | edge.right();
      }
    }
    return reached;
  }

  boolean touch(long left, long right) {
    for (Edge edge : edges) {
      if ((edge.left() & ~left) == 0 && (edge.right() & ~right) == 0) {
        return true;
      }
    }
    return false;
  }

  /** Null if nothing connects the sets, or if joining them now could change the result. */
  @Nullable Pair pair(long left, long right) {
    Pair product = null;
    for (Edge edge : edges) {
      WrittenJoin join = edge.join();
      if ((edge.left() & ~left) == 0
          && (edge.right() & ~right) == 0
          && (join == null || (join.allows(left, right) && join.isDoneBy(left, right)))
          && skipsNoJoin(left, right, join)) {
        if (join == null || !join.isCross()) {
          return new Pair(left, right, join);
        }
        product = new Pair(left, right, null);
      }
    }
    return product;
  }

  boolean skipsNoJoin(long left, long right, @Nullable WrittenJoin chosen) {
    for (WrittenJoin join : graph.joins) {
      if (join.isDoneBy(left, right)
          && (join.isCross()
              ? !join.allows(left, right)
              : join.isKeptWhole && !join.equals(chosen))) {
        return false;
      }
    }
    return true;
  }

  long neighbours(long set, long excluded) {
    long found = 0;
    for (Edge edge : edges) {
      found |= (edge.left() & ~set) == 0 ? Long.lowestOneBit(edge.right()) : 0;
    }
    return found & ~excluded;
  }

  static List<Long> singles(long set) {
    List<Long> members = new ArrayList<>();
    for (long rest = set; rest != 0; rest &= rest - 1) {
      members.add(Long.lowestOneBit(rest));
    }
    return members;
  }
}
