package io.plansim.internal.logical;

import io.plansim.internal.input.Position;
import java.util.List;

/**
 * SELECT DISTINCT.
 *
 * @param on the columns of DISTINCT ON, which keeps one row for each value; empty for all columns
 */
public record Distinct(LogicalNode input, List<Integer> on, Position position)
    implements LogicalNode.Unary {
  public Distinct {
    on = List.copyOf(on);
  }

  public Distinct(LogicalNode input, Position position) {
    this(input, List.of(), position);
  }

  @Override
  public Distinct withInput(LogicalNode newInput) {
    return new Distinct(newInput, on, position);
  }
}
