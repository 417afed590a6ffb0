package io.plansim.internal.logical;

import io.plansim.internal.input.Position;
import java.util.List;

/**
 * A query that is computed once, before the part of the statement that reads it.
 *
 * @param id what each {@link Reread} of it names as its source
 */
public record With(LogicalNode definition, LogicalNode body, int id, Position position)
    implements LogicalNode {
  @Override
  public List<LogicalNode> inputs() {
    return List.of(definition, body);
  }

  @Override
  public With withInputs(List<LogicalNode> inputs) {
    return new With(inputs.get(0), inputs.get(1), id, position);
  }

  @Override
  public List<Integer> columns() {
    return body.columns();
  }
}
