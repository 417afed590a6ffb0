package io.plansim.internal.engine.clickhouse.rewrite;

import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.LogicalQuery;
import io.plansim.internal.logical.rewrite.Workspace;
import io.plansim.internal.settings.Session;
import java.util.ArrayList;
import java.util.List;

/** What ClickHouse's passes over one statement keep beside its tree. */
final class ClickHouseWorkspace extends Workspace {

  /** How many correlated subqueries read a saved copy of the outer rows. */
  int buffers;

  /** See {@link Rewritten#beforehand}. */
  final List<LogicalNode> beforehand = new ArrayList<>();

  ClickHouseWorkspace(LogicalQuery query, Session session) {
    super(query, session);
  }
}
