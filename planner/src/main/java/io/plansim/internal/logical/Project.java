package io.plansim.internal.logical;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.input.Position;
import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;

/** A select list, followed by whatever only ORDER BY or LIMIT BY needs. */
public record Project(LogicalNode input, List<Output> outputs, Position position)
    implements LogicalNode.Unary {
  public Project {
    outputs = List.copyOf(outputs);
  }

  @Override
  public Project withInput(LogicalNode newInput) {
    return new Project(newInput, outputs, position);
  }

  @Override
  public List<Integer> columns() {
    return Output.ids(outputs);
  }

  @Override
  public List<Expr> expressions() {
    return outputs.stream().map(Output::expr).toList();
  }

  @Override
  public Project mapExpressions(UnaryOperator<Expr> change) {
    return new Project(input, Output.mapped(outputs, change), position);
  }

  /** This list, which also passes on some more columns. */
  public Project passing(Collection<Integer> ids) {
    return new Project(input, Output.passing(outputs, ids), position);
  }
}
