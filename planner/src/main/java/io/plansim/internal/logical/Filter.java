package io.plansim.internal.logical;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.input.Position;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;

/** Keeps the rows for which a condition is true. */
public record Filter(LogicalNode input, Expr condition, Clause clause, Position position)
    implements LogicalNode.Unary {
  @Override
  public Filter withInput(LogicalNode newInput) {
    return new Filter(newInput, condition, clause, position);
  }

  @Override
  public List<Expr> expressions() {
    return List.of(condition);
  }

  @Override
  public Filter mapExpressions(UnaryOperator<Expr> change) {
    return new Filter(input, change.apply(condition), clause, position);
  }

  /** A node under a filter of these terms, if there are any. */
  public static LogicalNode over(LogicalNode node, Collection<Expr> terms) {
    return terms.isEmpty()
        ? node
        : new Filter(node, Expr.and(List.copyOf(terms)), Clause.WHERE, node.position());
  }

  @Override
  public BitSet columnSet() {
    return input.columnSet();
  }
}
