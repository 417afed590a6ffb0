package io.plansim.internal.importer;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.importer.clickhouse.ClickHouseImporter;
import io.plansim.internal.importer.common.ImportRequest;
import io.plansim.internal.importer.data.CsvImporter;
import io.plansim.internal.importer.data.DatabaseImporter;
import io.plansim.internal.importer.data.ParquetImporter;
import io.plansim.internal.importer.ddl.DdlImporter;
import io.plansim.internal.importer.iceberg.IcebergImporter;
import io.plansim.internal.importer.tsql.TajoImporter;
import io.plansim.internal.importer.yt.YtImporter;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Nearest;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Where statistics come from. An importer's classes load only when it runs. */
public enum ImportKind {
  YT,
  TAJO,
  CLICKHOUSE,
  DDL,
  PARQUET,
  CSV,
  DUCKDB,
  ICEBERG;

  public static ImportKind named(String name) {
    for (ImportKind kind : values()) {
      if (kind.toString().equalsIgnoreCase(name)) {
        return kind;
      }
    }
    throw new InputException(
        "cannot import '"
            + name
            + "'; the kinds are "
            + String.join(", ", names())
            + Nearest.hint(name, names()));
  }

  public static List<String> names() {
    return Stream.of(values()).map(ImportKind::toString).toList();
  }

  /** Whether it reads the data itself, and so can count distinct values. */
  public boolean readsData() {
    return this == PARQUET || this == CSV || this == DUCKDB;
  }

  /** Whether its sizes are rounded, so that the thresholds of the engine of its name matter. */
  public boolean roundsSizes() {
    return this == TAJO;
  }

  List<Table> read(ImportRequest request) {
    return switch (this) {
      case YT -> YtImporter.read(request);
      case TAJO -> TajoImporter.read(request);
      case CLICKHOUSE -> ClickHouseImporter.read(request);
      case DDL -> DdlImporter.read(request);
      case PARQUET -> ParquetImporter.read(request);
      case CSV -> CsvImporter.read(request);
      case DUCKDB -> DatabaseImporter.read(request);
      case ICEBERG -> IcebergImporter.read(request);
    };
  }

  /** The catalog fields that this source would state if they applied to a table. */
  Set<String> alwaysKnown() {
    return switch (this) {
      case YT -> Set.of("sortedBy", "uniqueKeys", "dynamic", "erasure", "strict");
      case TAJO -> Set.of("partitionedBy");
      case CLICKHOUSE ->
          Set.of(
              "sortedBy",
              "format",
              "parts",
              "projections",
              "minCompressBlockSize",
              "partitionKey",
              "frequent");
      case PARQUET, CSV, ICEBERG -> Set.of("partitionedBy", "partitions", "firstFile");
      case DDL, DUCKDB -> Set.of();
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
