package io.plansim.internal.importer;

import static io.plansim.internal.importer.ImportKind.DDL;
import static io.plansim.internal.importer.Imports.assertRefused;
import static io.plansim.internal.importer.Imports.assertTables;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.importer.common.ImportSource;
import io.plansim.internal.input.Source;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DdlImportTest {
  private final Imports imports = new Imports();

  private List<Table> tables(String script, String sizes) {
    return imports
        .run(
            DDL,
            List.of(
                ImportSource.of(Source.of("schema.sql", script)),
                ImportSource.of(Source.of("sizes.csv", sizes))))
        .tables();
  }

  private List<Table> table(String script) {
    return tables(script, "table,rows,bytes\nt,1,2");
  }

  @Test
  void statementsAndSizes() {
    assertTables(
        """
        - name: customers
          rows: 150000
          bytes: 24000000
          primaryKey: [id]
          columns: [{name: id, type: int64, nullable: false}, {name: name, type: string, nullable: false}, {name: joined, type: date, nullable: true}]
        - name: orders
          rows: 1500000
          bytes: 164M
          primaryKey: [id]
          columns: [{name: id, type: int64, nullable: false}, {name: customer_id, type: int64, nullable: true}, {name: total, type: "decimal(12,2)", nullable: true}]
        """,
        imports
            .of(DDL, Imports.EXAMPLES.resolve("schema.sql"), Imports.EXAMPLES.resolve("sizes.csv"))
            .tables());
    assertEquals(List.of(), imports.warnings);
  }

  @Test
  void aPostgresDump() {
    assertTables(
        """
        - name: t
          rows: 1
          bytes: 2
          columns: [{name: key, type: string, nullable: false}, {name: Seen At, type: timestamp, nullable: true}, {name: tags, type: list, nullable: true}]
        """,
        table(
            """
            \\connect shop
            SET search_path = ''; -- CREATE TABLE no (a int);
            CREATE FUNCTION f() RETURNS int AS $body$ CREATE TABLE no (a int); ' $body$ LANGUAGE sql;
            CREATE UNLOGGED TABLE IF NOT EXISTS PUBLIC.T (
              KEY character varying(9) DEFAULT 'c:\\'::text NOT NULL, /* ; */
              "Seen At" timestamp(3) without time zone CHECK ("Seen At" IS NOT NULL),
              tags text[],
              CONSTRAINT once UNIQUE (key)
            );
            ALTER TABLE public.t OWNER TO shop;
            CREATE INDEX i ON t (key);
            """));
  }

  @Test
  void aMySqlDumpKeepsCaseAndItsPrimaryKey() {
    assertTables(
        """
        - {name: t, rows: 1, bytes: 2, primaryKey: [Id], columns: [{name: Id, type: int32, nullable: false}, {name: date, type: date, nullable: true}]}
        """,
        table(
            """
            # comment
            CREATE TABLE `t` (Id int(11) NOT NULL AUTO_INCREMENT COMMENT 'it\\'s', `date` date DEFAULT NULL,
              PRIMARY KEY (`Id`), KEY `date` (`date`), UNIQUE KEY u (Id)) ENGINE=InnoDB;\
            """));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE EXTERNAL TABLE t (m map<int,string>) USING PARQUET PARTITION BY COLUMN (d DATE)"
            + " LOCATION 'x'",
        "CREATE TABLE t (m map<int,string>) PARTITIONED BY (d date) STORED AS parquet",
        "CREATE TABLE t (m map<int,string>, d date) USING parquet PARTITIONED BY (d)"
      })
  void partitionsInTajoHiveAndSpark(String script) {
    assertTables(
        """
        - {name: t, rows: 1, bytes: 2, format: parquet, partitionedBy: [d], columns: [{name: m, type: "dict<int32,string>", nullable: true}, {name: d, type: date, nullable: true}]}
        """,
        table(script));
  }

  @Test
  void clickHousesPrimaryKeyIsAnOrder() {
    assertTables(
        """
        - name: db.t
          rows: 1
          bytes: 2
          engine: MergeTree
          sortedBy: [a]
          columns: [{name: a, type: int32, nullable: false, engineType: Int8}, {name: B, type: int64, nullable: true, engineType: Nullable(Int64)}]
          projections: [{name: p, sortedBy: [B], columns: [B, _part_offset]}]
        """,
        table(
            "CREATE TABLE db.t ON CLUSTER c (a Int8 PRIMARY KEY, B Nullable(Int64), PROJECTION p"
                + " INDEX B TYPE basic) ENGINE = MergeTree()"));
    assertEquals(
        Optional.of("TSV"), table("CREATE TABLE t (a Int8) ENGINE = File(TSV)").get(0).format());
  }

  @Test
  void gapsAreWarnedOf() {
    List<Table> tables =
        tables(
            "CREATE TABLE t (a geometry, b int8); CREATE TABLE u (a int); CREATE TABLE v AS SELECT"
                + " 1",
            "Table;Rows\npublic.T;10\nw;1");
    assertEquals(List.of(240L), tables.stream().map(Table::bytes).toList());
    assertEquals(
        List.of("unknown-type", "no-schema", "assumed-bytes", "unknown-table", "no-size"),
        imports.warningCodes());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          CREATE TABLE t (a int; CREATE TABLE u (a int)   | schema.sql:1:16: this parenthesis is never closed
          CREATE TABLE t (a int) CREATE TABLE u (a int)   | a semicolon is missing
          CREATE TABLE t (name int, PRIMARY KEY (nme))    | 't' has no column 'nme'; did you mean name?
          CREATE TABLE t (a int, A int)                   | the column 'a' is listed twice
          CREATE TABLE t (a text DEFAULT 'x)              | this quote is never closed
          CREATE TABLE other (a int)                      | no table has a size
          SELECT 1                                        | found no table
          """)
  void refusals(String script, String message) {
    assertRefused(message, () -> table(script));
  }

  @Test
  void deepNestingIsRefused() {
    assertRefused("levels of parentheses in DDL", () -> table("(".repeat(100_000)));
  }
}
