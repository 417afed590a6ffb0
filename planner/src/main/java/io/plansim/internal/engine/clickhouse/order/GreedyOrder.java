package io.plansim.internal.engine.clickhouse.order;

import io.plansim.internal.engine.Trace;
import io.plansim.internal.engine.clickhouse.order.JoinGraph.Edge;
import io.plansim.internal.engine.clickhouse.order.JoinOrder.Planned;
import io.plansim.internal.engine.clickhouse.order.RowBeliefs.Belief;
import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.expr.Op;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.analysis.EqualColumns;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * ClickHouse's greedy join order: again and again, join the two trees that cost least together. A
 * join costs its believed result, plus what its inputs cost. An unknown size counts as one row, and
 * a column is taken to have as many values as its table has rows.
 */
final class GreedyOrder {
  private record Tree(LogicalNode node, long inputs, Belief belief, double cost) {
    double rowsOrOne() {
      return belief.isKnown() ? (double) belief.rows() : 1;
    }
  }

  private record Pair(Tree left, Tree right, JoinKind kind, double selectivity, double cost) {}

  /** An edge, with the inputs behind each side if it is an equality. */
  private record Link(Edge edge, long first, long second) {}

  private final JoinGraph graph;
  private final List<Belief> beliefs;
  private final Map<Join, Planned> planned;
  private final List<Set<Integer>> equalColumns;
  private final long[] inputsOfEqualColumns;
  private final List<Link> unused = new ArrayList<>();
  private final List<Tree> trees = new ArrayList<>();
  private final Map<Long, Belief> beliefOfInputs = new HashMap<>();
  private long trace;

  GreedyOrder(JoinGraph graph, List<Belief> beliefs, Map<Join, Planned> planned) {
    this.graph = graph;
    this.beliefs = beliefs;
    this.planned = planned;
    this.equalColumns = new EqualColumns(graph.innerTerms).all();
    this.inputsOfEqualColumns =
        equalColumns.stream()
            .mapToLong(ids -> ids.stream().mapToLong(graph::inputOf).reduce(0, (a, b) -> a | b))
            .toArray();
    for (Edge edge : graph.edges) {
      Call equality =
          edge.term() instanceof Call call && (call.is(Op.EQ) || call.is(Op.NOT_DISTINCT))
              ? call
              : null;
      unused.add(
          equality == null
              ? new Link(edge, 0, 0)
              : new Link(edge, graph.inputsOf(equality.arg(0)), graph.inputsOf(equality.arg(1))));
    }
    for (int i = 0; i < beliefs.size(); i++) {
      trees.add(new Tree(graph.inputs.get(i), 1L << i, beliefs.get(i), 0));
      beliefOfInputs.put(1L << i, beliefs.get(i));
    }
  }

  long trace() {
    return trace;
  }

  LogicalNode solve() {
    while (trees.size() > 1) {
      Pair best = cheapestPair();
      trees.removeIf(
          tree -> tree.inputs() == best.left().inputs() || tree.inputs() == best.right().inputs());
      trees.add(0, join(best));
    }
    return trees.get(0).node();
  }

  /**
   * Of two equally cheap pairs the first wins. A pair with no condition is taken only if no other
   * can be.
   */
  private Pair cheapestPair() {
    Pair best = null;
    Pair product = null;
    for (int i = 0; i < trees.size(); i++) {
      for (int j = i + 1; j < trees.size(); j++) {
        Tree left = trees.get(i);
        Tree right = trees.get(j);
        JoinKind kind = kindOf(left.inputs(), right.inputs());
        if (kind == null) {
          continue;
        }
        double selectivity = selectivity(left.inputs(), right.inputs());
        double cost =
            left.cost() + right.cost() + selectivity * left.rowsOrOne() * right.rowsOrOne();
        Pair pair = new Pair(left, right, kind, selectivity, cost);
        if (isConnected(left.inputs(), right.inputs())) {
          boolean cheaper = best == null || cost < best.cost();
          trace = Trace.add(trace, cheaper);
          best = cheaper ? pair : best;
        } else if (product == null || cost < product.cost()) {
          trace = Trace.add(trace, j);
          product = pair;
        }
      }
    }
    return Objects.requireNonNull(best == null ? product : best);
  }

  /** Null if an outer join forbids the pair. */
  private @Nullable JoinKind kindOf(long left, long right) {
    JoinGraph.FilledInput ofLeft = graph.filledInputs.get(left);
    JoinGraph.FilledInput ofRight = graph.filledInputs.get(right);
    if (ofLeft != null) {
      return ofRight == null && (ofLeft.partners() & ~right) == 0 ? JoinKind.RIGHT : null;
    }
    if (ofRight != null) {
      return (ofRight.partners() & ~left) == 0 ? JoinKind.LEFT : null;
    }
    return JoinKind.INNER;
  }

  private boolean isConnected(long left, long right) {
    for (long inputs : inputsOfEqualColumns) {
      if ((inputs & left) != 0 && (inputs & right) != 0) {
        return true;
      }
    }
    for (Link link : unused) {
      if (applies(link, left | right)) {
        return true;
      }
    }
    return false;
  }

  private static boolean applies(Link link, long inputs) {
    return (link.edge().needs() & ~inputs) == 0;
  }

  /** One over the most values that any key column is believed to have. */
  private double selectivity(long left, long right) {
    long mostValues = 1;
    for (Link link : unused) {
      if (applies(link, left | right)) {
        mostValues = Math.max(mostValues, Math.max(rowsOf(link.first()), rowsOf(link.second())));
      }
    }
    for (long inputs : inputsOfEqualColumns) {
      boolean spans = (inputs & left) != 0 && (inputs & right) != 0;
      for (long rest = spans ? inputs & (left | right) : 0; rest != 0; rest &= rest - 1) {
        mostValues = Math.max(mostValues, beliefs.get(Long.numberOfTrailingZeros(rest)).rows());
      }
    }
    return 1.0 / (double) mostValues;
  }

  private long rowsOf(long inputs) {
    Belief belief = beliefOfInputs.get(inputs);
    return belief == null ? 0 : belief.rows();
  }

  private Tree join(Pair pair) {
    Tree left = pair.left();
    Tree right = pair.right();
    long inputs = left.inputs() | right.inputs();
    List<Edge> edges =
        unused.stream().filter(link -> applies(link, inputs)).map(Link::edge).toList();
    unused.removeIf(link -> applies(link, inputs));
    List<Expr> terms = new ArrayList<>(edges.stream().map(Edge::term).toList());
    if (terms.isEmpty()) {
      equalColumns.forEach(
          ids -> impliedKey(ids, left.inputs(), right.inputs()).ifPresent(terms::add));
    }
    JoinKind kind = terms.isEmpty() && pair.kind() == JoinKind.INNER ? JoinKind.CROSS : pair.kind();
    Position at = edges.isEmpty() ? right.node().position() : edges.get(0).at();
    Join join = Join.of(left.node(), right.node(), kind, Expr.and(terms), at);
    JoinOrder.Group group =
        trees.isEmpty()
            ? new JoinOrder.Group(graph.inputs, beliefs, join, !graph.filledInputs.isEmpty())
            : null;
    planned.put(
        join,
        new Planned(left.belief(), right.belief(), true, group, !graph.filledInputs.isEmpty()));
    Belief belief = result(pair);
    beliefOfInputs.put(inputs, belief);
    return new Tree(join, inputs, belief, pair.cost());
  }

  private Optional<Expr> impliedKey(Set<Integer> ids, long left, long right) {
    Optional<Integer> ofRight =
        ids.stream().filter(id -> (graph.inputOf(id) & right) != 0).findFirst();
    return ids.stream()
        .filter(id -> (graph.inputOf(id) & left) != 0)
        .findFirst()
        .flatMap(
            ofLeft ->
                ofRight.map(
                    other -> Expr.call(Op.EQ, new ColumnRef(ofLeft), new ColumnRef(other))));
  }

  private static Belief result(Pair pair) {
    Belief left = pair.left().belief();
    Belief right = pair.right().belief();
    String doubt = left.doubt().isEmpty() ? right.doubt() : left.doubt();
    if (!left.isKnown() || !right.isKnown()) {
      return new Belief(-1, "one of its inputs has none", doubt);
    }
    double rows = Math.max(1, pair.selectivity() * (double) left.rows() * (double) right.rows());
    long preserved =
        pair.kind() == JoinKind.LEFT
            ? left.rows()
            : pair.kind() == JoinKind.RIGHT ? right.rows() : 0;
    return Belief.of(Math.max((long) rows, preserved), doubt);
  }
}
