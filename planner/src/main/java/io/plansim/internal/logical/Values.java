package io.plansim.internal.logical;

import io.plansim.internal.input.Position;
import java.util.List;

/** Constant rows: VALUES, or the one row with no columns under a SELECT without FROM. */
public record Values(List<Integer> columns, int rows, Position position) implements LogicalNode {
  public Values {
    columns = List.copyOf(columns);
  }

  @Override
  public List<LogicalNode> inputs() {
    return List.of();
  }

  @Override
  public Values withInputs(List<LogicalNode> inputs) {
    return this;
  }
}
