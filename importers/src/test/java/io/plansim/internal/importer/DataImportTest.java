package io.plansim.internal.importer;

import static io.plansim.internal.importer.ImportKind.CSV;
import static io.plansim.internal.importer.ImportKind.DUCKDB;
import static io.plansim.internal.importer.ImportKind.PARQUET;
import static io.plansim.internal.importer.Imports.assertRefused;
import static io.plansim.internal.importer.Imports.assertTables;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.catalog.FirstFile;
import io.plansim.internal.catalog.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataImportTest {
  private static final String ROWS =
      """
      (SELECT i AS id, DATE '2024-01-01' + CAST(i % 3 AS INT) AS day, if(i % 10 = 0, NULL, 'город') AS city,
              CAST(i / 4 AS DECIMAL(9, 2)) AS price, {'a': 1} AS extra FROM range(5000) AS t(i))\
      """;
  private static final String ODD = "o'd\"d; [x]* ?--";

  private final Imports imports = new Imports();
  @TempDir Path folder;

  private static void execute(String database, String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:" + database);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private Path write(String query, String name, String options) throws SQLException {
    Path file = folder.resolve(name);
    execute(
        "", "COPY " + query + " TO '" + file.toString().replace("'", "''") + "' (" + options + ")");
    return file;
  }

  @Test
  void footersAndASampleGiveAllButDistinctCounts() throws Exception {
    Path file = write(ROWS, "sales.snappy.parquet", "FORMAT parquet, ROW_GROUP_SIZE 2048");
    assertTables(
        """
        - name: sales
          rows: 5000
          bytes: 185000
          diskBytes: %s
          chunks: 1
          layout: columnar
          format: parquet
          columns:
          - {name: id, type: int64, bytes: 40000, min: 0, max: 4999, nulls: 0}
          - {name: day, type: date, bytes: 20000, min: 2024-01-01, max: 2024-01-03, nulls: 0}
          - {name: city, type: string, bytes: 45000, min: го, max: гп, nulls: 500}
          - {name: price, type: "decimal(9,2)", bytes: 40000, min: 0.00, max: 1249.75, nulls: 0}
          - {name: extra, type: struct, bytes: 40000}
        """
            .formatted(Files.size(file)),
        imports.of(PARQUET, file).tables());
  }

  @ParameterizedTest
  @CsvSource({"PARQUET, FORMAT parquet", "CSV, FORMAT csv"})
  void distinctCountsAreExact(ImportKind kind, String format) throws Exception {
    imports.countDistinct = true;
    Table table = imports.of(kind, write(ROWS, "t", format)).tables().get(0);
    assertEquals(
        List.of(5000L, 3L, 1L, 5000L, 1L),
        table.columns().stream().map(column -> column.distinct().orElseThrow()).toList());
  }

  @ParameterizedTest
  @CsvSource({"PARQUET, FORMAT parquet", "CSV, FORMAT csv"})
  void aDirectoryIsOneTableWithItsPartitions(ImportKind kind, String format) throws Exception {
    Files.createDirectory(folder.resolve("above=1"));
    Path directory = write(ROWS, "above=1/sales", format + ", PARTITION_BY (day, city)");
    Files.writeString(directory.resolve("_SUCCESS"), "");
    Table table = imports.of(kind, directory).tables().get(0);
    assertEquals(
        List.of("sales", 5000L, 6L, List.of("day", "city")),
        List.of(table.name(), table.rows(), table.chunks(), table.partitionedBy()));
    assertEquals(List.of("2024-01-01", "город"), table.partitions().get(1).values());
    assertEquals(1500, table.partitions().get(1).rows().orElseThrow());
    assertEquals("2024-01-03", table.findColumn("day").orElseThrow().max().orElseThrow().text());
    assertEquals(500, table.findColumn("city").orElseThrow().nulls().orElseThrow());
  }

  @Test
  void aColumnThatOlderFilesLackIsNullThere() throws Exception {
    write("(SELECT 1 AS a FROM range(3))", "1.parquet", "FORMAT parquet");
    write("(SELECT 2 AS a, 7 AS b)", "2.parquet", "FORMAT parquet");
    assertEquals(3, imports.of(PARQUET, folder).tables().get(0).column(1).nulls().orElseThrow());
    write("(SELECT 2 AS other)", "3.parquet", "FORMAT parquet");
    assertRefused(
        "2.parquet and 3.parquet have different columns", () -> imports.of(PARQUET, folder));
  }

  @Test
  void anEmptyFileAndValuesWithNoOrder() throws Exception {
    assertEquals(
        0,
        imports
            .of(PARQUET, write("(FROM " + ROWS + " LIMIT 0)", "e.parquet", "FORMAT parquet"))
            .tables()
            .get(0)
            .bytes());
    Path odd =
        write(
            "(SELECT 'nan'::DOUBLE AS d, 'infinity'::DATE AS e, TIME '01:02' AS t, INTERVAL 1 DAY"
                + " AS i, uuid() AS u, 'x'::BLOB AS b, TIMESTAMPTZ '2024-01-01 00:00:00Z' AS z)",
            "o.parquet",
            "FORMAT parquet");
    for (boolean scan : List.of(false, true)) {
      imports.countDistinct = scan;
      Table table = imports.of(PARQUET, odd).tables().get(0);
      assertEquals(
          List.of("z"),
          table.columns().stream()
              .filter(column -> column.min().isPresent())
              .map(Column::name)
              .toList());
      assertEquals(List.of(16L, 1L), List.of(table.columnBytes(4), table.columnBytes(5)));
    }
  }

  @ParameterizedTest
  @CsvSource({"PARQUET, parquet", "CSV, csv"})
  @DisabledOnOs(OS.WINDOWS)
  void oddNamesStayText(ImportKind kind, String format) throws Exception {
    imports.countDistinct = true;
    write("(SELECT 1 AS decoy FROM range(9))", "o'd\"d; xy z--." + format, "FORMAT " + format);
    Path file =
        write(
            "(SELECT 'x' AS \"" + ODD.replace("\"", "\"\"") + "\", 2 AS \"select\")",
            ODD + "." + format,
            "FORMAT " + format);
    Table table = imports.of(kind, file).tables().get(0);
    assertEquals(
        List.of(ODD, 1L, List.of(ODD, "select")),
        List.of(table.name(), table.rows(), table.columnNames()));
  }

  @Test
  void aCsvFilesBytesAreItsSize() throws IOException {
    Path file = Imports.EXAMPLES.resolve("shops.csv");
    assertTables(
        """
        - name: shops
          rows: 3
          bytes: %1$s
          diskBytes: %1$s
          textBytes: %1$s
          chunks: 1
          layout: row
          format: CSV
          columns:
          - {name: id, type: int64, bytes: 24, min: 1, max: 3, nulls: 0}
          - {name: city, type: string, bytes: 12, min: Os, max: Rj, nulls: 0}
          - {name: opened, type: date, bytes: 12, min: 2019-03-01, max: 2024-06-30, nulls: 0}
          - {name: area, type: double, bytes: 16, min: 88.25, max: 120.5, nulls: 1}
        """
            .formatted(Files.size(file)),
        imports.of(CSV, file).tables());
  }

  @Test
  void aLateValueOfAnotherTypeWidensItsColumn() throws IOException {
    Path file =
        Files.writeString(folder.resolve("t.csv"), "a;b\n" + "1;2\n".repeat(50_000) + "x;2\n");
    Table table = imports.of(CSV, file).tables().get(0);
    assertEquals(
        List.of(50_001L, ColumnType.STRING), List.of(table.rows(), table.column(0).type()));
  }

  @Test
  void severalParquetFilesKeepTheRowsAndDataOfTheFirst() throws Exception {
    Files.createDirectory(folder.resolve("t"));
    Path first = write("(FROM range(100))", "t/a.parquet", "FORMAT parquet");
    write("(FROM range(5000))", "t/b.parquet", "FORMAT parquet");
    FirstFile file =
        imports.of(PARQUET, folder.resolve("t")).tables().get(0).firstFile().orElseThrow();
    assertEquals(100, file.rows());
    assertTrue(file.dataBytes() > 0 && file.dataBytes() < Files.size(first), file::toString);
  }

  @Test
  void aDatabaseGivesItsTablesAndKeysButNoViews() throws Exception {
    Path file = folder.resolve("it's.duckdb");
    execute(
        file.toString(),
        """
        CREATE SCHEMA "s""; x";
        CREATE TABLE "s""; x"."t'" (b INT, a INT, "n""m" VARCHAR, PRIMARY KEY (a, b));
        INSERT INTO "s""; x"."t'" VALUES (1, 2, 'abc'), (3, 4, NULL);
        CREATE TABLE empty (x DOUBLE NOT NULL);
        CREATE VIEW v AS SELECT 1\
        """);
    assertTables(
        """
        - {name: empty, rows: 0, bytes: 0, layout: columnar, format: duckdb, columns: [{name: x, type: double, nullable: false, bytes: 0, nulls: 0}]}
        - name: s"; x.t'
          rows: 2
          bytes: 19
          layout: columnar
          format: duckdb
          primaryKey: [a, b]
          columns:
          - {name: b, type: int32, nullable: false, approxDistinct: 2, bytes: 8, min: 1, max: 3, nulls: 0}
          - {name: a, type: int32, nullable: false, approxDistinct: 2, bytes: 8, min: 2, max: 4, nulls: 0}
          - {name: n"m, type: string, nullable: true, approxDistinct: 1, maxLength: 3, bytes: 3, min: ab, max: ac, nulls: 1}
        """,
        imports.of(DUCKDB, file).tables());
  }

  @Test
  void refusals() throws Exception {
    Path text = Files.writeString(folder.resolve("t.parquet"), "not what its name says");
    assertRefused("t.parquet: cannot read it", () -> imports.of(PARQUET, text));
    assertRefused("t.parquet: cannot read it", () -> imports.of(DUCKDB, text));
    assertRefused("no such file", () -> imports.of(DUCKDB, folder.resolve("absent.duckdb")));
    assertRefused(
        "neither a CSV file nor a directory that holds one", () -> imports.of(CSV, folder));
    Path one = write("(SELECT 1 AS a)", "one.parquet", "FORMAT parquet");
    assertRefused("two sources give the table 'one'", () -> imports.of(PARQUET, one, one));
  }

  @Test
  void textThatStartsWithNullsIsMeasuredWhereItHasValues() throws Exception {
    Path file =
        write(
            "(SELECT if(i < 60000, NULL, repeat('x', 500)) AS note FROM range(100000) AS t(i))",
            "late.parquet",
            "FORMAT parquet, ROW_GROUP_SIZE 2048");
    assertEquals(40_000 * 500, imports.of(PARQUET, file).tables().get(0).columnBytes(0));
  }

  @Test
  void aColumnOrLongTextThatOnlyTheNewestFileHasIsMeasured() throws Exception {
    write(
        "(SELECT i % 19 AS day, 'a' AS old FROM range(1900) AS t(i))",
        "t", "FORMAT parquet, PARTITION_BY (day)");
    Files.createDirectory(folder.resolve("t/day=99"));
    write(
        "(SELECT repeat(md5(i::TEXT), 100) AS old, 'new' AS note, [1] AS list FROM range(100) AS t(i))",
        "t/day=99/0.parquet",
        "FORMAT parquet");
    Table table = imports.of(PARQUET, folder.resolve("t")).tables().get(0);
    assertEquals(1900 + 100 * 3200, (double) table.columnBytes(0), 0.1 * 100 * 3200);
    assertEquals(List.of(300L, 300L), List.of(table.columnBytes(1), table.columnBytes(2)));
  }

  @Test
  void noFileOfADirectoryIsSkippedSilently() throws Exception {
    for (String name : List.of("a.parquet", "b.parquet.gzip", "000000_0", "_draft.parquet")) {
      write("(FROM range(10))", name, "FORMAT parquet");
    }
    Files.writeString(folder.resolve("_SUCCESS"), "");
    Files.writeString(folder.resolve("c.orc"), "x".repeat(100));
    Table table = imports.of(PARQUET, folder).tables().get(0);
    assertEquals(
        List.of(30L, List.of("files that are not Parquet")),
        List.of(table.rows(), table.notModelled()));
    assertTrue(
        imports.warnings.get(0).message().endsWith(": _draft.parquet, c.orc"),
        imports.warnings::toString);
  }

  @ParameterizedTest
  @CsvSource({"part-1.gz, gzip", "part-1.csv.GZIP, gzip", "part-1.zst, zstd"})
  void aCompressedPartNeedsNoOtherExtension(String name, String codec) throws Exception {
    Files.writeString(folder.resolve("part-0.csv"), "id,v\n1,a\n");
    write("(SELECT range AS id, 'b' AS v FROM range(3))", name, "FORMAT csv, COMPRESSION " + codec);
    assertEquals(4, imports.of(CSV, folder).tables().get(0).rows());
    assertEquals(List.of(), imports.warnings);
  }

  private void commit(int version, String actions) throws IOException {
    Path log = Files.createDirectories(folder.resolve("_delta_log"));
    Files.writeString(log.resolve("%020d.json".formatted(version)), actions.replace('\'', '"'));
  }

  @Test
  void aDeltaTableCountsItsLiveFiles() throws Exception {
    write("(FROM range(1))", "old.parquet", "FORMAT parquet");
    write("(FROM range(20))", "new file.parquet", "FORMAT parquet");
    write("(FROM range(300))", "kept.parquet", "FORMAT parquet");
    commit(0, "{'add':{'path':'old.parquet'}}\n{'add':{'path':'kept.parquet'}}");
    commit(1, "{'remove':{'path':'old.parquet'}}\n{'add':{'path':'new%20file.parquet'}}");
    assertEquals(320, imports.of(PARQUET, folder).tables().get(0).rows());
    assertRefused("shows a Delta table", () -> imports.of(CSV, folder));

    Files.delete(folder.resolve("_delta_log/%020d.json".formatted(0)));
    assertRefused("neither version 0 nor a checkpoint", () -> imports.of(PARQUET, folder));
    write(
        "(SELECT {'path': unnest(['old.parquet', 'kept.parquet'])} AS \"add\")",
        "_delta_log/%020d.checkpoint.parquet".formatted(0),
        "FORMAT parquet");
    commit(
        2,
        "{'add':{'path':'kept.parquet','deletionVector':{}}}\n{'remove':{'path':'kept.parquet'}}");
    Table table = imports.of(PARQUET, folder).tables().get(0);
    assertEquals(
        List.of(320L, List.of("deletion vectors")), List.of(table.rows(), table.notModelled()));

    commit(3, "{'metaData':{'configuration':{'delta.columnMapping.mode':'name'}}}");
    assertRefused("column mapping", () -> imports.of(PARQUET, folder));
  }
}
