package io.plansim.internal.engine.worker.duckdb.rewrite;

import io.plansim.internal.input.Position;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.LogicalQuery;
import io.plansim.internal.logical.Values;
import io.plansim.internal.logical.rewrite.Workspace;
import io.plansim.internal.settings.Session;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the rewrites of one statement add beside its tree. */
final class DuckWorkspace extends Workspace {
  final Map<Integer, Rewritten.StandIn> standIns = new HashMap<>();
  final Set<String> assumptions = new LinkedHashSet<>();

  DuckWorkspace(LogicalQuery query, Session session) {
    super(query, session);
  }

  /** A read of the distinct values of some outer columns, under new ids. */
  Values outerKeys(List<Integer> outer, Position position) {
    List<Integer> ids = new ArrayList<>();
    outer.forEach(id -> ids.add(addColumn(columns().get(id).name(), type(id))));
    standIns.put(ids.get(0), new Rewritten.StandIn(-1, outer, "outer keys"));
    return new Values(ids, 1, position);
  }

  boolean isOuterKeys(LogicalNode node) {
    Rewritten.StandIn standIn = Rewritten.standIn(node, standIns);
    return standIn != null && standIn.isOuterKeys();
  }
}
