package io.plansim.internal.importer.data;

import static io.plansim.internal.importer.data.EmbeddedDuckDb.identifier;

import io.plansim.internal.catalog.Layout;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.importer.common.ImportRequest;
import io.plansim.internal.importer.common.ImportSource;
import io.plansim.internal.words.Quoted;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the tables of a DuckDB database file. It leaves out views, which may read anything. */
public final class DatabaseImporter {
  private record Listed(String schema, String name, long id) {}

  private DatabaseImporter() {}

  public static List<Table> read(ImportRequest request) {
    return EmbeddedDuckDb.readEach(
        request, (source, duckDb) -> source.renamed(tables(source, duckDb, request)));
  }

  private static List<Table> tables(
      ImportSource source, EmbeddedDuckDb duckDb, ImportRequest request) throws SQLException {
    duckDb.execute(
        "ATTACH "
            + Quoted.sql(source.existingPath().toString())
            + " AS source (TYPE duckdb, READ_ONLY)");
    List<Listed> listed = new ArrayList<>();
    duckDb.query(
        source.tableName(),
        "SELECT schema_name, table_name, table_oid FROM duckdb_tables() WHERE database_name ="
            + " 'source' ORDER BY ALL",
        row -> listed.add(new Listed(row.getString(1), row.getString(2), row.getLong(3))));
    Map<Long, List<String>> required = new HashMap<>();
    Map<Long, List<String>> primaryKeys = new HashMap<>();
    duckDb.query(
        source.tableName(),
        "SELECT table_oid, constraint_type, unnest(constraint_column_names) FROM"
            + " duckdb_constraints() WHERE database_name = 'source' AND constraint_type IN ('NOT"
            + " NULL', 'PRIMARY KEY')",
        row ->
            (row.getString(2).equals("NOT NULL") ? required : primaryKeys)
                .computeIfAbsent(row.getLong(1), id -> new ArrayList<>())
                .add(row.getString(3)));
    List<Table> tables = new ArrayList<>();
    for (Listed table : listed) {
      String name =
          table.schema().equals("main") ? table.name() : table.schema() + "." + table.name();
      String from = "source." + identifier(table.schema()) + "." + identifier(table.name());
      ScannedTable relation = ScannedTable.describe(duckDb, name, from, request);
      Table measured = relation.scan(request.countDistinct());
      Set<String> notNull = Set.copyOf(required.getOrDefault(table.id(), List.of()));
      tables.add(
          measured.toBuilder()
              .columns(
                  StoredStatistics.addedTo(measured.columns(), relation).stream()
                      .map(
                          column ->
                              column.toBuilder().nullable(!notNull.contains(column.name())).build())
                      .toList())
              .primaryKey(primaryKeys.getOrDefault(table.id(), List.of()))
              .layout(Layout.COLUMNAR)
              .format("duckdb")
              .build());
    }
    duckDb.execute("DETACH source");
    return tables;
  }
}
