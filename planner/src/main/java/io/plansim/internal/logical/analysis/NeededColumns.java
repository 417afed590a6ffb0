package io.plansim.internal.logical.analysis;

import static java.util.Objects.requireNonNull;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.Distinct;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Project;
import io.plansim.internal.logical.SetOperation;
import io.plansim.internal.logical.Subquery;
import io.plansim.internal.logical.Window;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Which columns each node of a tree must give, once all that nothing reads is dropped: select
 * items, aggregate calls and window functions included.
 */
public final class NeededColumns {
  private final IdentityHashMap<LogicalNode, int[]> needed = new IdentityHashMap<>();

  private NeededColumns() {}

  public static NeededColumns of(LogicalNode root) {
    NeededColumns columns = new NeededColumns();
    columns.visit(root, root.columnSet());
    return columns;
  }

  /**
   * The ids, rising, of the node's columns that something above it reads. So a scan's include those
   * of its filter, and the filter's own do not.
   */
  public int[] from(LogicalNode node) {
    return requireNonNull(needed.get(node), "not a node of this tree").clone();
  }

  private void visit(LogicalNode node, BitSet wanted) {
    BitSet above = node.columnSet();
    above.and(wanted);
    needed.put(node, above.stream().toArray());
    if (node instanceof SetOperation operation) {
      visitBranches(operation, above);
      return;
    }
    BitSet below = (BitSet) above.clone();
    for (Expr expr : evaluated(node, above)) {
      expr.addColumnsTo(below);
    }
    if (node instanceof Distinct) {
      below = node.columnSet();
    } else if (node instanceof Subquery subquery) {
      subquery.correlation().forEach(below::set);
      if (subquery.kind() != Subquery.Kind.EXISTS && subquery.kind() != Subquery.Kind.NOT_EXISTS) {
        below.or(subquery.query().columnSet());
      }
    }
    for (LogicalNode input : node.inputs()) {
      visit(input, below);
    }
  }

  private void visitBranches(SetOperation operation, BitSet above) {
    boolean comparesRows =
        operation.kind() != SetOperation.Kind.UNION || !operation.keepsDuplicates();
    for (LogicalNode branch : operation.inputs()) {
      List<Integer> own = branch.columns();
      BitSet wanted = new BitSet();
      for (int i = 0; i < own.size(); i++) {
        if (comparesRows || above.get(operation.columns().get(i))) {
          wanted.set(own.get(i));
        }
      }
      visit(branch, wanted);
    }
  }

  private static List<Expr> evaluated(LogicalNode node, BitSet above) {
    List<Expr> evaluated = new ArrayList<>();
    if (node instanceof Project project) {
      project.outputs().stream()
          .filter(output -> above.get(output.id()))
          .forEach(output -> evaluated.add(output.expr()));
    } else if (node instanceof Aggregate aggregate) {
      aggregate.keys().forEach(key -> evaluated.add(key.expr()));
      aggregate.calls().stream()
          .filter(call -> above.get(call.id()))
          .forEach(call -> evaluated.addAll(call.expressions()));
    } else if (node instanceof Window window) {
      window.calls().stream()
          .filter(over -> above.get(over.call().id()))
          .forEach(over -> evaluated.addAll(over.expressions()));
    } else {
      evaluated.addAll(node.expressions());
    }
    return evaluated;
  }
}
