package io.plansim.internal.engine.worker.datafusion;

import io.plansim.internal.engine.worker.operator.Physical;
import io.plansim.internal.engine.worker.operator.Plain;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.Block;
import io.plansim.internal.logical.Distinct;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Output;
import io.plansim.internal.logical.Project;
import io.plansim.internal.logical.SetOperation;
import java.util.List;
import java.util.Map;

/** How DataFusion sees the branches of a set operation, and when it needs no DISTINCT. */
final class SetOperations {
  private SetOperations() {}

  /** The branch's columns under the operation's ids, for those of them that are read. */
  static List<Output> outputs(SetOperation operation, LogicalNode branch, List<Integer> ids) {
    return ids.stream()
        .map(id -> new Output(id, operation.inBranch(new ColumnRef(id), branch)))
        .toList();
  }

  /** The branches, which have the same columns, one after another. */
  static Branch union(List<Branch> branches, Estimate result, Position position) {
    Physical all = Plain.union(branches.stream().map(Branch::operator).toList(), result, position);
    return new Branch(
        all,
        branches.stream().map(Branch::statistics).reduce(Statistics::plus).orElseThrow(),
        branches.size() == 1 && branches.get(0).onePartition(),
        Hashing.ofAll(branches.stream().map(Branch::hashing).toList()));
  }

  /** Whether the rows come from a grouping by exactly these columns, in this order. */
  static boolean isGroupedBy(LogicalNode node, List<Integer> ids) {
    if (node instanceof Aggregate group) {
      return !group.hasGroupingSets() && group.keyIds().equals(ids);
    } else if (node instanceof Project project) {
      Map<Integer, Expr> values = Output.values(project.outputs());
      List<Integer> below =
          ids.stream()
              .map(id -> values.getOrDefault(id, new ColumnRef(id)))
              .map(value -> value instanceof ColumnRef column ? column.id() : -1)
              .toList();
      return isGroupedBy(project.input(), below);
    } else if (node instanceof Block block && block.role() == Block.Role.BRANCH) {
      return block.input() instanceof Distinct distinct
          ? distinct.on().isEmpty()
          : isGroupedBy(block.input(), ids);
    }
    return node instanceof LogicalNode.Unary unary
        && !(node instanceof Distinct)
        && isGroupedBy(unary.input(), ids);
  }
}
