package io.plansim.internal.logical;

import io.plansim.internal.input.Position;

/** SELECT DISTINCT, over all columns of its input. */
public record Distinct(LogicalNode input, Position position) implements LogicalNode.Unary {
  @Override
  public Distinct withInput(LogicalNode newInput) {
    return new Distinct(newInput, position);
  }
}
