package io.plansim.internal.bench.duckdb;

import io.plansim.internal.catalog.Bound;
import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.CatalogWriter;
import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.catalog.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Counts the exact statistics of a folder's Parquet tables. */
public final class Warehouse {
  private static final Map<String, ColumnType> TYPES =
      Map.of(
          "BIGINT",
          ColumnType.INT64,
          "INTEGER",
          ColumnType.INT32,
          "DOUBLE",
          ColumnType.DOUBLE,
          "DATE",
          ColumnType.DATE,
          "VARCHAR",
          ColumnType.STRING);

  private Warehouse() {}

  /** Writes the tables into a folder, with their catalog. */
  public static Catalog write(List<GeneratedTable> tables, Path folder)
      throws SQLException, IOException {
    Files.createDirectories(folder);
    try (DuckDb db = DuckDb.open()) {
      for (GeneratedTable table : tables) {
        db.export(table.contents(), folder, table.name());
        db.attach(folder, table.name());
      }
      Catalog catalog = catalog(db, folder, tables.stream().map(GeneratedTable::name).toList());
      Files.writeString(folder.resolve("catalog.json"), CatalogWriter.json(catalog.tables()));
      return catalog;
    }
  }

  /** The tables must be attached to the database. */
  static Catalog catalog(DuckDb db, Path folder, List<String> names)
      throws SQLException, IOException {
    List<Table> tables = new ArrayList<>();
    for (String name : names) {
      long rows = Long.parseLong(db.rows("SELECT count(*) FROM " + name).get(0).get(0));
      List<Column> columns = new ArrayList<>();
      long bytes = 0;
      for (List<String> described : db.rows("DESCRIBE " + name)) {
        String column = described.get(0);
        ColumnType type = Objects.requireNonNull(TYPES.get(described.get(1)));
        String width = type.isFixedWidth() ? Integer.toString(type.widthBytes()) : "strlen(x)";
        List<String> found =
            db.rows(
                    "SELECT sum("
                        + width
                        + "), count(DISTINCT x), count(*) - count(x), min(x), max(x) FROM (SELECT "
                        + column
                        + " AS x FROM "
                        + name
                        + ")")
                .get(0);
        bytes += Long.parseLong(found.get(0));
        Column.Builder builder =
            Column.builder(column, type)
                .bytes(Long.parseLong(found.get(0)))
                .distinct(Long.parseLong(found.get(1)))
                .nulls(Long.parseLong(found.get(2)));
        Bound.parse(found.get(3), type).ifPresent(builder::min);
        Bound.parse(found.get(4), type).ifPresent(builder::max);
        columns.add(builder.build());
      }
      tables.add(
          Table.builder(name, rows, bytes)
              .columns(columns)
              .diskBytes(Files.size(DuckDb.file(folder, name)))
              .build());
    }
    return Catalog.of(tables);
  }
}
