package io.plansim.internal.estimate;

import io.plansim.internal.catalog.Table;
import org.jspecify.annotations.Nullable;

/**
 * One reading of a table, or one computed relation. Its columns together have no more combinations
 * of values than it has rows. Compared by identity, since a self-join reads a table twice.
 */
final class Lineage {
  final double rows;
  final @Nullable Table table;

  Lineage(double rows, @Nullable Table table) {
    this.rows = Math.max(1, rows);
    this.table = table;
  }
}
