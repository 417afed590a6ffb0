package io.plansim.internal.engine.worker.duckdb.rewrite;

import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.Block;
import io.plansim.internal.logical.Distinct;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Output;
import io.plansim.internal.logical.Project;
import io.plansim.internal.logical.RowLimit;
import io.plansim.internal.logical.SetOperation;
import io.plansim.internal.logical.Sort;
import io.plansim.internal.logical.Window;
import io.plansim.internal.logical.analysis.Predicates;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Moves filters towards the scans, combining them on the way. It follows DuckDB step by step rather
 * than the shared push-down, because the estimates count which filters arrive, and the join order
 * depends on the order in which conditions come out.
 */
final class FilterPushDown {
  private FilterPushDown() {}

  static LogicalNode apply(LogicalNode node) {
    return push(node, List.of());
  }

  private static LogicalNode push(LogicalNode node, List<Expr> filters) {
    LogicalNode pushed = pushInto(node, filters);
    boolean passesOnEmptiness =
        pushed instanceof Project
            || pushed instanceof Block
            || pushed instanceof Distinct
            || pushed instanceof Window;
    return passesOnEmptiness && Nodes.isEmpty(pushed.inputs().get(0))
        ? Nodes.emptied(pushed)
        : pushed;
  }

  private static LogicalNode pushInto(LogicalNode node, List<Expr> filters) {
    if (node instanceof Filter filter) {
      return combineAndPush(filter.input(), Nodes.concat(filters, filter.condition().conjuncts()));
    } else if (node instanceof Join join) {
      return intoJoin(join, filters);
    } else if (node instanceof Project project) {
      return through(project, project.outputs(), filters, term -> !Expressions.canFail(term));
    } else if (node instanceof Aggregate group) {
      BitSet keys = new BitSet();
      group.keyIds().stream()
          .filter(
              id ->
                  !group.hasGroupingSets()
                      || group.groupingSets().stream().allMatch(set -> set.contains(id)))
          .forEach(keys::set);
      return through(group, group.keys(), filters, term -> Predicates.readsOnly(term, keys));
    } else if (node instanceof Window window) {
      return through(window, List.of(), filters, term -> readsOnlyPartitionKeys(term, window));
    } else if (node instanceof SetOperation operation) {
      return operation.mapInputs(
          branch -> combineAndPush(branch, inBranch(filters, operation, branch)));
    } else if (node instanceof RowLimit limit && limit.count() == 0) {
      return Nodes.emptied(limit);
    } else if (node instanceof Block || node instanceof Sort || node instanceof Distinct) {
      return node.mapInputs(input -> push(input, filters));
    }
    return Nodes.filter(node.mapInputs(FilterPushDown::apply), filters);
  }

  private static LogicalNode combineAndPush(LogicalNode node, List<Expr> filters) {
    List<Expr> combined = FilterCombiner.combine(filters);
    return combined == null ? Nodes.emptied(node) : push(node, combined);
  }

  private static LogicalNode through(
      LogicalNode.Unary node, List<Output> outputs, List<Expr> filters, Predicate<Expr> passes) {
    Map<Integer, Expr> definitions = new HashMap<>();
    outputs.forEach(output -> definitions.put(output.id(), output.expr()));
    List<Expr> below = new ArrayList<>();
    List<Expr> above = new ArrayList<>();
    for (Expr filter : filters) {
      if (passes.test(filter)) {
        below.addAll(filter.substitute(ref -> definitions.getOrDefault(ref.id(), ref)).conjuncts());
      } else {
        above.add(filter);
      }
    }
    return Nodes.filter(node.withInput(combineAndPush(node.input(), below)), above);
  }

  private static boolean readsOnlyPartitionKeys(Expr filter, Window window) {
    return filter.columns().stream()
        .allMatch(
            id ->
                window.calls().stream()
                    .allMatch(over -> over.partitionBy().contains(new ColumnRef(id))));
  }

  private static List<Expr> inBranch(
      List<Expr> filters, SetOperation operation, LogicalNode branch) {
    Function<ColumnRef, Expr> own =
        ref -> new ColumnRef(branch.columns().get(operation.columns().indexOf(ref.id())));
    return filters.stream().map(filter -> filter.substitute(own)).toList();
  }

  private static LogicalNode intoJoin(Join join, List<Expr> filters) {
    if (join.kind() == JoinKind.CROSS) {
      return intoProduct(join, filters);
    }
    if (join.kind() == JoinKind.FULL) {
      return Nodes.filter(join.mapInputs(FilterPushDown::apply), filters);
    }
    JoinTerms terms = JoinTerms.of(join, filters);
    List<Expr> above = Nodes.concat(terms.right(), terms.across());
    List<Expr> intoRight = List.of();
    if (join.kind() == JoinKind.LEFT) {
      if (above.stream().anyMatch(filter -> dropsNulls(filter, join.right().columnSet()))) {
        List<Expr> all =
            Nodes.concat(
                Nodes.concat(above, terms.left()),
                Predicates.factorOr(join.condition()).conjuncts());
        return combineAndPush(join.with(JoinKind.CROSS, Literal.TRUE), all);
      }
      intoRight = impliedForRight(join, terms.left());
    }
    LogicalNode left = push(join.left(), terms.left());
    LogicalNode right = combineAndPush(join.right(), intoRight);
    if (Nodes.isEmpty(left) || (Nodes.isEmpty(right) && join.kind() == JoinKind.LEFT_SEMI)) {
      return Nodes.emptied(join);
    }
    boolean keepsAll = Nodes.isEmpty(right) && join.kind() == JoinKind.LEFT_ANTI;
    return Nodes.filter(keepsAll ? left : join.withSides(left, right), above);
  }

  private static LogicalNode intoProduct(Join product, List<Expr> filters) {
    JoinTerms terms = JoinTerms.of(product, filters);
    Join join =
        product.withSides(push(product.left(), terms.left()), push(product.right(), terms.right()));
    if (Nodes.isEmpty(join.left()) || Nodes.isEmpty(join.right())) {
      return Nodes.emptied(join);
    }
    if (terms.comparisons().isEmpty()) {
      return terms.others().isEmpty() ? join : join.with(JoinKind.INNER, Expr.and(terms.others()));
    }
    return Nodes.filter(
        join.with(JoinKind.INNER, Expr.and(List.copyOf(terms.comparisons()))), terms.others());
  }

  private static List<Expr> impliedForRight(Join join, List<Expr> onLeft) {
    JoinTerms own = JoinTerms.of(join);
    List<Expr> implied =
        own.onlyCompares() ? FilterCombiner.combine(Nodes.concat(own.across(), onLeft)) : null;
    return implied == null ? List.of() : JoinTerms.of(join, implied).right();
  }

  /** Whether the filter fails every row in which these columns are NULL. */
  private static boolean dropsNulls(Expr filter, BitSet padded) {
    if (filter.is(Op.OR)) {
      return filter.disjuncts().stream().allMatch(branch -> dropsNulls(branch, padded));
    }
    if (filter.is(Op.AND)) {
      return filter.conjuncts().stream().anyMatch(term -> dropsNulls(term, padded));
    }
    Expr value = filter.is(Op.IS_NOT_NULL) ? ((Call) filter).arg(0) : filter;
    return value.columns().intersects(padded) && !Expressions.absorbsNull(value);
  }
}
