package io.plansim.internal.engine.worker.duckdb.scan;

import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.logical.Scan;

/** How a table is stored, which decides the statistics that DuckDB has of it. */
public enum Storage {
  /** DuckDB's own, with bounds and sketches of the distinct values. */
  NATIVE,
  /** One Parquet file, whose footer has the rows and bounds. */
  ONE_FILE,
  /** Several Parquet files. DuckDB opens only the first, and takes no bounds from it. */
  FILES;

  public static Storage of(Table table) {
    if (table.format().filter("duckdb"::equalsIgnoreCase).isPresent()) {
      return NATIVE;
    }
    return table.chunks() > 1 || table.partitions().size() > 1 ? FILES : ONE_FILE;
  }

  /** Whether a view's select list stands over the read. */
  public static boolean isBehindView(Scan scan) {
    return of(scan.table()) != NATIVE && scan.modifiers().function().isEmpty();
  }

  /** How a type that is stored as an integer counts on the catalog's number line; else 0. */
  public static double stepsPerUnit(ColumnType type) {
    return switch (type.kind()) {
      case INT32, INT64, UINT64, DATE -> 1;
      case DECIMAL -> type.widthBytes() > Long.BYTES ? 0 : Math.pow(10, type.scale());
      case TIMESTAMP -> 1e6;
      default -> 0;
    };
  }
}
