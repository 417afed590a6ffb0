package io.plansim.internal.logical;

import io.plansim.internal.input.Position;
import java.util.List;

/**
 * Queries that run one after another: subqueries that are computed beforehand, then the main one.
 */
public record Sequence(List<LogicalNode> inputs, Position position) implements LogicalNode {
  public Sequence {
    inputs = List.copyOf(inputs);
  }

  /** The queries of a statement, which may be only one. */
  public static List<LogicalNode> queriesOf(LogicalNode root) {
    return root instanceof Sequence ? root.inputs() : List.of(root);
  }

  @Override
  public Sequence withInputs(List<LogicalNode> newInputs) {
    return new Sequence(newInputs, position);
  }

  @Override
  public List<Integer> columns() {
    return inputs.stream().flatMap(query -> query.columns().stream()).toList();
  }
}
