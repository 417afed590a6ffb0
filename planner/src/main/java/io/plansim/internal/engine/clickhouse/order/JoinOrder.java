package io.plansim.internal.engine.clickhouse.order;

import static java.util.stream.Collectors.joining;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.Trace;
import io.plansim.internal.engine.clickhouse.order.RowBeliefs.Belief;
import io.plansim.internal.engine.clickhouse.rewrite.Rewritten;
import io.plansim.internal.engine.clickhouse.step.Names;
import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.logical.Block;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Project;
import io.plansim.internal.number.Units;
import io.plansim.internal.plan.DecisionKind;
import io.plansim.internal.sql.clickhouse.JoinForm;
import io.plansim.internal.sql.clickhouse.JoinForm.Strictness;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the groups of joins that ClickHouse reorders together, has {@link GreedyOrder} order each,
 * and keeps what the engine believes of every join's two inputs.
 */
public final class JoinOrder {
  /**
   * What is known of a join after ordering.
   *
   * @param mayBeSwapped false if it never passed the optimizer
   * @param group how its group was ordered, on the group's topmost join; else null
   */
  public record Planned(
      Belief left,
      Belief right,
      boolean mayBeSwapped,
      @Nullable Group group,
      boolean orderIsAssumed) {}

  /** Three or more inputs, in written order. */
  public record Group(List<LogicalNode> inputs, List<Belief> beliefs, Join top, boolean isAssumed) {
    public void explain(Names names, Reasons why) {
      why.deciding(DecisionKind.JOIN_ORDER, names.input(top), null);
      why.remark(
          "greedy, the smallest believed result first, from the rows of "
              + IntStream.range(0, inputs.size())
                  .mapToObj(
                      i ->
                          names.input(inputs.get(i))
                              + " "
                              + (beliefs.get(i).isKnown()
                                  ? Units.count((double) beliefs.get(i).rows())
                                  : "unknown (taken as 1)"))
                  .collect(joining(", ")));
      beliefs.stream().map(Belief::doubt).filter(doubt -> !doubt.isEmpty()).forEach(why::assumed);
      if (isAssumed) {
        why.assumed(UNCONFIRMED);
      }
      why.chose(tree(top, names));
      why.keepAsOverall();
    }

    @SuppressWarnings("ReferenceEquality") // Two inputs may well be equal.
    private String tree(LogicalNode node, Names names) {
      if (inputs.stream().anyMatch(input -> input == node)) {
        return names.input(node);
      }
      String pair = tree(node.inputs().get(0), names) + " ⋈ " + tree(node.inputs().get(1), names);
      return node == top ? pair : "(" + pair + ")";
    }
  }

  public static final String UNCONFIRMED =
      "the order of a group with an outer join in it is not confirmed";

  private final Rewritten query;
  private final RowBeliefs beliefs;
  private final int limit;
  private final boolean fillsWithNulls;
  private final IdentityHashMap<Join, Planned> planned = new IdentityHashMap<>();
  private long trace;
  private boolean changedAny;

  public JoinOrder(Rewritten query, RowBeliefs beliefs, int limit, boolean fillsWithNulls) {
    this.query = query;
    this.beliefs = beliefs;
    this.limit = limit;
    this.fillsWithNulls = fillsWithNulls;
  }

  public Planned of(Join join) {
    return Objects.requireNonNull(planned.get(join));
  }

  public long trace() {
    return trace;
  }

  /** If not, {@link #apply} returned the very tree that it was given. */
  public boolean changedAny() {
    return changedAny;
  }

  public LogicalNode apply(LogicalNode node) {
    if (Rewritten.isBuffer(node)) {
      return node;
    }
    if (!(node instanceof Join join)) {
      return withOrderedInputs(node);
    }
    JoinForm form = query.formOf(join);
    if (limit == 0
        || form.strictness() == Strictness.ASOF
        || form.global()
        || query.buffered().contains(join.position())) {
      Join kept = (Join) withOrderedInputs(join);
      Belief none =
          Belief.unknown(
              limit == 0
                  ? "query_plan_optimize_join_order_limit is 0"
                  : "this kind of join is not optimized");
      planned.put(kept, new Planned(none, none, false, null, false));
      return kept;
    }
    JoinGraph graph = new JoinGraph();
    add(join, isReorderable(join) ? limit : Math.min(limit, 2), graph);
    if (graph.inputs.size() == 2) {
      Join pair = (Join) withOrderedInputs(join);
      planned.put(
          pair, new Planned(beliefs.of(pair.left()), beliefs.of(pair.right()), true, null, false));
      return pair;
    }
    changedAny = true;
    graph.inputs.replaceAll(this::apply);
    GreedyOrder order =
        new GreedyOrder(graph, graph.inputs.stream().map(beliefs::of).toList(), planned);
    LogicalNode ordered = graph.withColumnsOf(join, order.solve());
    trace = Trace.add(trace, order.trace());
    return ordered;
  }

  private LogicalNode withOrderedInputs(LogicalNode node) {
    List<LogicalNode> inputs = node.inputs().stream().map(this::apply).toList();
    return changedAny ? node.withInputs(inputs) : node;
  }

  private boolean isReorderable(Join join) {
    return query.formOf(join).strictness() == Strictness.ALL
        && join.kind() != JoinKind.FULL
        && !query.formOf(join).global()
        && !query.buffered().contains(join.position());
  }

  /** Adds a join's inputs to the graph, within a budget; returns their bits. */
  private long add(Join join, int budget, JoinGraph graph) {
    int before = graph.inputs.size();
    long left = addInput(join.left(), join.kind().keepsUnmatchedRight() ? 0 : budget - 1, graph);
    int rest = budget - (graph.inputs.size() - before);
    long right = addInput(join.right(), join.kind().keepsUnmatchedLeft() ? 0 : rest, graph);
    graph.connect(join, left, right);
    return left | right;
  }

  private long addInput(LogicalNode input, int budget, JoinGraph graph) {
    List<Project> lists = new ArrayList<>();
    LogicalNode node = input;
    while (!Rewritten.isBuffer(node)
        && !Rewritten.unfoldsArray(node)
        && (node instanceof Block || node instanceof Project)) {
      if (node instanceof Project project) {
        lists.add(0, project);
      }
      node = node.inputs().get(0);
    }
    if (budget > 1
        && node instanceof Join join
        && isReorderable(join)
        && !(fillsWithNulls && join.kind().isOuter())) {
      long bits = add(join, budget, graph);
      lists.forEach(graph::hoist);
      return bits;
    }
    return graph.add(input);
  }
}
