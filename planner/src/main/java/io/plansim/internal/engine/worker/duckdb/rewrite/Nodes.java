package io.plansim.internal.engine.worker.duckdb.rewrite;

import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Values;
import java.util.ArrayList;
import java.util.List;

/** Small operations on logical nodes that several rewrites need. */
final class Nodes {
  private Nodes() {}

  /** What DuckDB puts in the place of a node that can give no rows. */
  static LogicalNode emptied(LogicalNode node) {
    return new Values(node.columns(), 0, node.position());
  }

  static boolean isEmpty(LogicalNode node) {
    return node instanceof Values values && values.rows() == 0;
  }

  static <T> List<T> concat(List<T> first, List<T> second) {
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
