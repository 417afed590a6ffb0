package io.plansim.internal.engine.worker.duckdb.rewrite;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.AggregateCall;
import io.plansim.internal.logical.Clause;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Output;
import io.plansim.internal.logical.Project;
import io.plansim.internal.logical.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Small operations on logical nodes that several rewrites need. */
final class Nodes {
  private Nodes() {}

  static LogicalNode filter(LogicalNode input, List<Expr> terms) {
    return terms.isEmpty() || isEmpty(input)
        ? input
        : new Filter(input, Expr.and(terms), Clause.WHERE, input.position());
  }

  /** What DuckDB puts in the place of a node that can give no rows. */
  static LogicalNode emptied(LogicalNode node) {
    return new Values(node.columns(), 0, node.position());
  }

  static boolean isEmpty(LogicalNode node) {
    return node instanceof Values values && values.rows() == 0;
  }

  static Output passOn(int id) {
    return new Output(id, new ColumnRef(id));
  }

  static <T> List<T> concat(List<T> first, List<T> second) {
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }

  /** The node with the columns in its own expressions replaced. */
  static LogicalNode rebound(LogicalNode node, Map<Integer, Integer> replacements) {
    UnaryOperator<Expr> change =
        expr ->
            expr.substitute(ref -> new ColumnRef(replacements.getOrDefault(ref.id(), ref.id())));
    if (node instanceof Filter filter) {
      return new Filter(
          filter.input(), change.apply(filter.condition()), filter.clause(), filter.position());
    } else if (node instanceof Join join) {
      return join.with(join.kind(), change.apply(join.condition()));
    } else if (node instanceof Project project) {
      return new Project(project.input(), rebound(project.outputs(), change), project.position());
    } else if (node instanceof Aggregate group) {
      List<AggregateCall> calls = new ArrayList<>();
      for (AggregateCall call : group.calls()) {
        List<Expr> args = call.args().stream().map(change).toList();
        calls.add(
            new AggregateCall(
                call.id(), call.function(), args, call.distinct(), change.apply(call.filter())));
      }
      List<Output> keys = rebound(group.keys(), change);
      return new Aggregate(
          group.input(), keys, calls, group.groupingSets(), false, group.position());
    }
    return node;
  }

  private static List<Output> rebound(List<Output> outputs, UnaryOperator<Expr> change) {
    return outputs.stream()
        .map(output -> new Output(output.id(), change.apply(output.expr())))
        .toList();
  }
}
