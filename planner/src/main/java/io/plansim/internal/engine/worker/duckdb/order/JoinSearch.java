package io.plansim.internal.engine.worker.duckdb.order;

import io.plansim.internal.engine.worker.duckdb.order.JoinGraph.Link;
import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.Clause;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.Join;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Orders one graph's joins so that the sum of the estimated rows of all its joins is least. */
final class JoinSearch {
  /** The best way so far to join a set; both sides are 0 for a single relation. */
  private record Best(long left, long right, double rows, double cost) {}

  private final JoinGraph graph;
  private final JoinPairs pairs;
  private final List<Belief> relations;
  private final JoinCardinality cardinality;
  private final Map<Long, Best> best = new HashMap<>();
  private final BitSet placed = new BitSet();

  JoinSearch(
      JoinGraph graph,
      JoinPairs pairs,
      List<JoinCardinality.Domain> domains,
      List<Belief> relations) {
    this.graph = graph;
    this.pairs = pairs;
    this.relations = relations;
    this.cardinality = new JoinCardinality(domains, relations);
  }

  Operator cheapest() {
    for (int i = 0; i < relations.size(); i++) {
      best.put(1L << i, new Best(0, 0, (double) relations.get(i).rows(), 0));
    }
    for (JoinPairs.Pair pair : pairs.pairs) {
      weigh(pair.left(), pair.right());
    }
    if (pairs.endsGreedily) {
      joinGreedily();
    }
    return build(graph.all());
  }

  private Best best(long set) {
    return Objects.requireNonNull(best.get(set));
  }

  /** Of two equal costs the earlier stays. */
  private Best weigh(long left, long right) {
    Best known = best.get(left | right);
    double rows = known == null ? cardinality.rows(left | right) : known.rows();
    double cost = rows + best(left).cost() + best(right).cost();
    if (known != null && known.cost() <= cost) {
      return known;
    }
    Best cheaper = new Best(left, right, rows, cost);
    best.put(left | right, cheaper);
    return cheaper;
  }

  private void joinGreedily() {
    List<Long> open = JoinPairs.singles(graph.all());
    while (open.size() > 1) {
      JoinPairs.Pair next = cheapestConnected(open).orElseGet(() -> cheapestProduct(open));
      open.removeAll(List.of(next.left(), next.right()));
      open.add(next.left() | next.right());
    }
  }

  private Optional<JoinPairs.Pair> cheapestConnected(List<Long> open) {
    JoinPairs.Pair cheapest = null;
    double least = 0;
    for (int i = 0; i < open.size(); i++) {
      for (long right : open.subList(i + 1, open.size())) {
        if (pairs.areConnected(open.get(i), right)) {
          double cost = weigh(open.get(i), right).cost();
          if (cheapest == null || cost < least) {
            cheapest = new JoinPairs.Pair(open.get(i), right);
            least = cost;
          }
        }
      }
    }
    return Optional.ofNullable(cheapest);
  }

  private JoinPairs.Pair cheapestProduct(List<Long> open) {
    long left = open.get(0);
    long right = open.get(1);
    for (long set : open.subList(2, open.size())) {
      if (best(set).cost() < best(left).cost()) {
        left = set;
      } else if (best(set).cost() < best(right).cost()) {
        right = set;
      }
    }
    weigh(left, right);
    return new JoinPairs.Pair(left, right);
  }

  private Operator build(long set) {
    Best way = best(set);
    Operator operator;
    if (way.left() == 0) {
      operator = relations.get(Long.numberOfTrailingZeros(set)).operator();
    } else if (Long.bitCount(way.left()) == 1 && (way.left() & graph.subqueries) != 0) {
      operator = join(way.right(), way.left(), (long) way.rows());
    } else {
      operator = join(way.left(), way.right(), (long) way.rows());
    }
    List<Expr> rest = new ArrayList<>(0);
    for (int i = placed.nextClearBit(0); i < graph.links.size(); i = placed.nextClearBit(i + 1)) {
      if ((graph.links.get(i).relations() & ~set) == 0) {
        placed.set(i);
        rest.addAll(graph.links.get(i).terms());
      }
    }
    if (rest.isEmpty()) {
      return operator;
    }
    Filter filter = new Filter(operator.node(), Expr.and(rest), Clause.WHERE, graph.top.position());
    return new Operator(filter, List.of(operator), operator.believedRows()).filtering(rest);
  }

  private Operator join(long leftSet, long rightSet, long rows) {
    Operator left = build(leftSet);
    Operator right = build(rightSet);
    List<Call> comparisons = new ArrayList<>(2);
    Join origin = null;
    for (int i = placed.nextClearBit(0); i < graph.links.size(); i = placed.nextClearBit(i + 1)) {
      Link link = graph.links.get(i);
      boolean asWritten = link.connects(leftSet, rightSet);
      if (asWritten || link.connects(rightSet, leftSet)) {
        placed.set(i);
        origin = origin == null ? link.origin() : origin;
        for (Expr term : link.terms()) {
          comparisons.add(asWritten ? (Call) term : ((Call) term).mirrored());
        }
      }
    }
    JoinKind kind = origin == null ? JoinKind.CROSS : origin.kind();
    Position position = (origin == null ? graph.top : origin).position();
    Join join =
        Join.of(left.node(), right.node(), kind, Expr.and(List.copyOf(comparisons)), position);
    return new Operator(join, List.of(left, right), rows).comparing(comparisons);
  }
}
