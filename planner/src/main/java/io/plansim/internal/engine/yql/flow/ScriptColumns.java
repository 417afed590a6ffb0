package io.plansim.internal.engine.yql.flow;

import com.google.common.base.Suppliers;
import io.plansim.internal.engine.yql.logical.Field;
import io.plansim.internal.engine.yql.logical.LogicalScript;
import io.plansim.internal.engine.yql.logical.Node;
import io.plansim.internal.engine.yql.logical.Statement;
import io.plansim.internal.plan.Arrangement;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** A script's columns by their ids. They are collected when an explanation first asks. */
public final class ScriptColumns {
  private final Supplier<Map<Integer, Field>> byId;

  public ScriptColumns(LogicalScript script) {
    byId = Suppliers.memoize(() -> collect(script));
  }

  /** Empty for a key that is an expression. */
  public Optional<Arrangement.KeyColumn> key(int id, boolean descending) {
    return Optional.ofNullable(byId.get().get(id))
        .map(column -> new Arrangement.KeyColumn(column.name(), column.type(), descending));
  }

  private static Map<Integer, Field> collect(LogicalScript script) {
    Deque<Node> pending = new ArrayDeque<>();
    script.subqueries().values().forEach(subquery -> pending.add(subquery.rows()));
    for (Statement statement : script.statements()) {
      if (statement instanceof Statement.Select select) {
        pending.add(select.rows());
      } else if (statement instanceof Statement.Insert insert) {
        pending.add(insert.rows());
      }
    }
    Map<Integer, Field> columns = new HashMap<>();
    Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    while (!pending.isEmpty()) {
      Node node = pending.poll();
      if (seen.add(node)) {
        node.columns().forEach(column -> columns.putIfAbsent(column.id(), column));
        pending.addAll(
            node instanceof Node.Reuse reuse ? List.of(reuse.shared().node()) : node.inputs());
      }
    }
    return columns;
  }
}
