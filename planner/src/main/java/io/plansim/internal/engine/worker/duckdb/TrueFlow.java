package io.plansim.internal.engine.worker.duckdb;

import static java.util.Objects.requireNonNull;

import io.plansim.internal.engine.worker.duckdb.order.Operator;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.estimate.Estimator;
import io.plansim.internal.estimate.Sizes;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.logical.Block;
import io.plansim.internal.logical.Clause;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.LogicalQuery;
import io.plansim.internal.logical.QueryColumn;
import io.plansim.internal.logical.analysis.TrueSizes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;

/** What really comes out of each operator, once the joins stand in DuckDB's order. */
final class TrueFlow {
  private final List<QueryColumn> columns;
  private final Sizes sizes;
  private final IdentityHashMap<Operator, LogicalNode> bare = new IdentityHashMap<>();
  private final IdentityHashMap<Operator, LogicalNode> finished = new IdentityHashMap<>();
  private final IdentityHashMap<LogicalNode, Operator.Feed> feeds = new IdentityHashMap<>();
  private final IdentityHashMap<LogicalNode, Estimate> estimates = new IdentityHashMap<>();

  TrueFlow(List<Operator> roots, List<QueryColumn> columns, Sizes sizes) {
    this.columns = columns;
    this.sizes = sizes;
    for (Operator root : roots) {
      TrueSizes.of(new LogicalQuery(tree(root), columns)).at(sizes, this::settle);
    }
  }

  /** After a scan's filters, and any pin. */
  Estimate of(Operator operator) {
    return requireNonNull(estimates.get(finished.get(operator)));
  }

  /** What a scan reads. */
  Estimate read(Operator scan) {
    return requireNonNull(estimates.get(bare.get(scan)));
  }

  private Estimate settle(LogicalNode node, Estimate own) {
    Operator.Feed feed = feeds.get(node);
    Estimate estimate = feed == null ? own : fed(node, feed);
    estimates.put(node, estimate);
    return estimate;
  }

  private Estimate fed(LogicalNode read, Operator.Feed feed) {
    List<io.plansim.internal.estimate.Output> outputs = new ArrayList<>();
    for (int i = 0; i < feed.columns().size(); i++) {
      int id = read.columns().get(i);
      outputs.add(
          new io.plansim.internal.estimate.Output(
              id, new ColumnRef(feed.columns().get(i)), columns.get(id).type()));
    }
    Estimator estimator = new Estimator(sizes);
    Estimate rows = estimator.project(of(feed.from()), outputs);
    return feed.isDistinct() ? estimator.distinct(rows) : rows;
  }

  private LogicalNode tree(Operator operator) {
    LogicalNode node =
        operator.node().withInputs(operator.inputs().stream().map(this::tree).toList());
    bare.put(operator, node);
    if (operator.kind() == Operator.Kind.SHARED || operator.kind() == Operator.Kind.OUTER_KEYS) {
      feeds.put(node, operator.feed());
    } else if (operator.kind() == Operator.Kind.SCAN && !operator.filters().isEmpty()) {
      node = new Filter(node, Expr.and(operator.filters()), Clause.WHERE, node.position());
    }
    for (String name : operator.pinNames()) {
      List<Integer> ids = node.columns();
      node =
          new Block(
              node,
              Block.Role.DERIVED,
              name,
              "",
              ids,
              Collections.nCopies(ids.size(), ""),
              node.position());
    }
    finished.put(operator, node);
    return node;
  }
}
