package io.plansim.internal.calcite;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.Table;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.schema.Statistics;

/** Finds the catalog's table for one that a tree scans. */
final class Scans {
  private Scans() {}

  /** By the longest tail of its qualified name that the catalog has, also in another case. */
  static Optional<Table> inCatalog(RelOptTable scanned, Catalog catalog) {
    List<String> name = scanned.getQualifiedName();
    Optional<Table> onCluster =
        Optional.ofNullable(scanned.unwrap(SchemaTable.class))
            .map(SchemaTable::table)
            .flatMap(own -> own.cluster().flatMap(cluster -> catalog.find(cluster, own.name())));
    return onCluster.or(
        () ->
            IntStream.range(0, name.size())
                .mapToObj(first -> String.join(".", name.subList(first, name.size())))
                .flatMap(tail -> catalog.findIgnoreCase(tail).stream())
                .findFirst());
  }

  /** The same; failing that, what the table says of itself. */
  static Table statistics(RelOptTable scanned, Catalog catalog) {
    return inCatalog(scanned, catalog)
        .or(() -> Optional.ofNullable(scanned.unwrap(SchemaTable.class)).map(SchemaTable::table))
        .orElseGet(
            () ->
                SchemaReader.table(
                    String.join(".", scanned.getQualifiedName()),
                    scanned.getRowType(),
                    Statistics.of(scanned.getRowCount(), scanned.getKeys(), null, null),
                    null));
  }
}
