package io.plansim.internal.engine.clickhouse.rewrite;

import io.plansim.internal.input.Position;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.LogicalQuery;
import io.plansim.internal.logical.rewrite.Workspace;
import io.plansim.internal.settings.Session;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What ClickHouse's passes over one statement keep beside its tree. */
final class ClickHouseWorkspace extends Workspace {

  /** Where the correlated subqueries stand that read a saved copy of the outer rows. */
  final Set<Position> buffered = new HashSet<>();

  /** See {@link Rewritten#beforehand}. */
  final List<LogicalNode> beforehand = new ArrayList<>();

  ClickHouseWorkspace(LogicalQuery query, Session session) {
    super(query, session);
  }
}
