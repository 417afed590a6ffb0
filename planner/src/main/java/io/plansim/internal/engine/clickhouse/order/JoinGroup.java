package io.plansim.internal.engine.clickhouse.order;

import static java.util.stream.Collectors.joining;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.clickhouse.step.Names;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.number.Units;
import io.plansim.internal.plan.DecisionKind;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Three or more inputs that were ordered together.
 *
 * @param inputs in written order
 * @param wasClose see {@link GreedyOrder#wasClose}
 * @param doubt what the order rests on that plansim had to assume; empty if nothing
 */
public record JoinGroup(
    List<LogicalNode> inputs,
    List<BelievedCount> beliefs,
    Join top,
    boolean wasClose,
    String doubt) {
  public static final String CLOSE_CALL =
      "the engine's own sketches and subqueries decide this, and it is too close to call from the catalog";

  /** Leaves a decision on the order, for the joins in the group to follow. */
  public void explain(Names names, Reasons why) {
    why.deciding(DecisionKind.JOIN_ORDER, names.input(top), null);
    why.remark(
        "greedy, the smallest believed result first, from the rows of "
            + IntStream.range(0, inputs.size())
                .mapToObj(i -> names.input(inputs.get(i)) + " " + rows(beliefs.get(i)))
                .collect(joining(", ")));
    if (!doubt.isEmpty()) {
      why.assumed(doubt);
    }
    if (wasClose) {
      why.estimated(CLOSE_CALL);
    }
    why.chose(tree(top, names));
    why.keepAsOverall();
  }

  private static String rows(BelievedCount belief) {
    return belief.isKnown() ? Units.count((double) belief.rows()) : "unknown (taken as 1)";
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
