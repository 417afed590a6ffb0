package io.plansim.internal.engine.worker.duckdb.rewrite;

import io.plansim.internal.input.Position;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.Block;
import io.plansim.internal.logical.Distinct;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.RowLimit;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.logical.Values;
import io.plansim.internal.logical.Window;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A WITH query that is read twice is computed once, unless DuckDB prefers to copy it. */
final class SharedQueries {
  private final DuckWorkspace workspace;
  private final boolean endsInLimit;
  private final Map<Position, Integer> places = new HashMap<>();
  private final List<LogicalNode> roots = new ArrayList<>();

  private SharedQueries(DuckWorkspace workspace, boolean endsInLimit) {
    this.workspace = workspace;
    this.endsInLimit = endsInLimit;
  }

  /** The shared queries, and last the statement's own. */
  static List<LogicalNode> split(LogicalNode root, DuckWorkspace workspace) {
    SharedQueries shared = new SharedQueries(workspace, onSpine(root, RowLimit.class::isInstance));
    Map<Position, Integer> uses = new HashMap<>();
    countUses(root, uses);
    LogicalNode main = shared.replace(root, uses);
    shared.roots.add(main);
    return shared.roots;
  }

  /** Every use of a WITH query is a copy, so its body's position tells which are the same. */
  private static @Nullable Position definition(LogicalNode node) {
    return node instanceof Block block && block.role() == Block.Role.WITH
        ? block.input().position()
        : null;
  }

  private static void countUses(LogicalNode node, Map<Position, Integer> uses) {
    Position definition = definition(node);
    if (definition == null || uses.merge(definition, 1, Integer::sum) == 1) {
      node.inputs().forEach(input -> countUses(input, uses));
    }
  }

  private LogicalNode replace(LogicalNode node, Map<Position, Integer> uses) {
    Position definition = definition(node);
    if (definition == null || !isShared((Block) node, uses.getOrDefault(definition, 1))) {
      return node.mapInputs(input -> replace(input, uses));
    }
    Integer place = places.get(definition);
    if (place == null) {
      roots.add(node.mapInputs(input -> replace(input, uses)));
      place = roots.size() - 1;
      places.put(definition, place);
    }
    Block use = (Block) node;
    workspace.standIns.put(
        use.columns().get(0),
        new Rewritten.StandIn(place, roots.get(place).columns(), use.definition()));
    return new Values(use.columns(), 1, use.position());
  }

  private boolean isShared(Block query, int uses) {
    if (uses == 1 || readsOuterColumns(query)) {
      return false;
    }
    int scans = query.all(Scan.class).size();
    boolean summarises =
        onSpine(query, n -> n instanceof Aggregate || n instanceof Distinct || n instanceof Window);
    return summarises || (scans > 2 && scans * uses > 10) || !endsInLimit;
  }

  private static boolean readsOuterColumns(Block query) {
    BitSet read = new BitSet();
    BitSet made = new BitSet();
    for (LogicalNode node : query.all(LogicalNode.class)) {
      node.expressions().forEach(expr -> expr.addColumnsTo(read));
      made.or(node instanceof Join ? new BitSet() : node.columnSet());
    }
    read.andNot(made);
    return !read.isEmpty();
  }

  /** Whether a node passes the test before the tree first branches. */
  private static boolean onSpine(LogicalNode node, Predicate<LogicalNode> test) {
    return test.test(node)
        || (node instanceof LogicalNode.Unary unary && onSpine(unary.input(), test));
  }
}
