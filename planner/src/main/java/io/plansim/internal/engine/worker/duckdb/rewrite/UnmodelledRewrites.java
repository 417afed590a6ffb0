package io.plansim.internal.engine.worker.duckdb.rewrite;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.Block;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Project;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.logical.Values;
import io.plansim.internal.logical.Window;
import io.plansim.internal.logical.analysis.Predicates;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the shapes that DuckDB rewrites and plansim does not, so that the plan can say so. */
final class UnmodelledRewrites {
  private static final Set<String> RANKING_FUNCTIONS =
      Set.of(
          "row_number",
          "rank",
          "dense_rank",
          "percent_rank",
          "cume_dist",
          "ntile",
          "lag",
          "lead",
          "first_value",
          "last_value",
          "nth_value");

  /** A table with its filter, whose columns are numbered by their place in the table. */
  private record Read(String table, Set<Expr> terms) {}

  private UnmodelledRewrites() {}

  static void note(LogicalNode root, Set<String> assumptions) {
    if (root.all(Window.class).stream().anyMatch(UnmodelledRewrites::becomesJoin)) {
      assumptions.add(
          "DuckDB may run a window over whole partitions as a join with an aggregate; that is not"
              + " modelled");
    }
    if (root.all(Filter.class).stream().anyMatch(UnmodelledRewrites::keepsFirstRows)) {
      assumptions.add(
          "DuckDB may run a filter on row_number() as an aggregate, with no window; that is not"
              + " modelled");
    }
    if (repeatsWork(root)) {
      assumptions.add(
          "DuckDB may compute a repeated join or aggregate only once; that is not modelled");
    }
  }

  private static boolean becomesJoin(Window window) {
    return window.all(Join.class).isEmpty()
        && window.calls().stream()
            .allMatch(
                over ->
                    over.orderBy().isEmpty()
                        && !over.partitionBy().isEmpty()
                        && !RANKING_FUNCTIONS.contains(over.call().function()));
  }

  private static boolean keepsFirstRows(Filter filter) {
    LogicalNode below = filter.input();
    while (below instanceof Project || below instanceof Block) {
      below = below.inputs().get(0);
    }
    return below instanceof Window window
        && filter.condition() instanceof Call test
        && (test.is(Op.EQ) || test.is(Op.LT) || test.is(Op.LE))
        && window.calls().stream()
            .allMatch(
                over ->
                    over.call().function().equals("row_number")
                        && over.call().id() == Predicates.testedColumn(test));
  }

  /** Whether two separate aggregates, or two separate joins, read the same. */
  private static boolean repeatsWork(LogicalNode root) {
    List<LogicalNode> parts = new ArrayList<>(root.all(Aggregate.class));
    parts.addAll(root.all(Join.class));
    // A part of a correlated subquery also reads the outer keys, so it is like no other.
    parts.removeIf(part -> !part.all(Values.class).isEmpty());
    List<Set<Read>> reads = parts.stream().map(part -> addReads(part, new HashSet<>())).toList();
    for (int i = 0; i < parts.size(); i++) {
      for (int j = 0; j < i; j++) {
        if (reads.get(i).equals(reads.get(j))
            && parts.get(i).getClass().equals(parts.get(j).getClass())
            && Collections.disjoint(parts.get(i).all(Scan.class), parts.get(j).all(Scan.class))) {
          return true;
        }
      }
    }
    return false;
  }

  private static Set<Read> addReads(LogicalNode node, Set<Read> reads) {
    if (node instanceof Filter filter && filter.input() instanceof Scan scan) {
      Expr placed =
          filter.condition().substitute(column -> new ColumnRef(column.id() - scan.firstColumn()));
      reads.add(new Read(scan.table().name(), Set.copyOf(placed.conjuncts())));
    } else if (node instanceof Scan scan) {
      reads.add(new Read(scan.table().name(), Set.of()));
    } else {
      node.inputs().forEach(input -> addReads(input, reads));
    }
    return reads;
  }
}
