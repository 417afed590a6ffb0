package io.plansim.internal.engine.worker.duckdb.rewrite;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.engine.worker.duckdb.scan.Storage;
import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Reread;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.logical.With;
import java.util.Collections;
import java.util.List;

/** The shapes in which DuckDB 2.0's aggregate_reuse can spare a read of its own tables. */
final class ReusedAggregates {
  private ReusedAggregates() {}

  static boolean arePossible(LogicalNode root) {
    return root.all(Aggregate.class).stream().anyMatch(ReusedAggregates::repeatsSemiJoins)
        || root.all(With.class).stream().anyMatch(ReusedAggregates::isRepeatedByAggregate);
  }

  /** A table is grouped in a semi join, and again above that. */
  private static boolean repeatsSemiJoins(Aggregate outer) {
    List<Table> tables = ownTables(outer);
    return outer.all(Join.class).stream()
        .filter(join -> join.kind() == JoinKind.LEFT_SEMI)
        .flatMap(join -> join.right().all(Aggregate.class).stream())
        .flatMap(inner -> ownTables(inner).stream())
        .anyMatch(table -> Collections.frequency(tables, table) > 1);
  }

  /** An aggregate joins keys of the WITH query with tables that this has joined already. */
  private static boolean isRepeatedByAggregate(With with) {
    List<Table> shared = ownTables(with.definition());
    for (Aggregate aggregate : with.body().all(Aggregate.class)) {
      List<Table> again = ownTables(aggregate);
      if (!again.isEmpty()
          && shared.containsAll(again)
          && aggregate.all(Reread.class).stream().anyMatch(read -> read.source() == with.id())) {
        return true;
      }
    }
    return false;
  }

  private static List<Table> ownTables(LogicalNode node) {
    return node.all(Scan.class).stream()
        .map(Scan::table)
        .filter(table -> Storage.of(table) == Storage.NATIVE)
        .toList();
  }
}
