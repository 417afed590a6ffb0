package io.plansim.internal.importer;

import static io.plansim.internal.importer.ImportKind.CLICKHOUSE;
import static io.plansim.internal.importer.Imports.assertRefused;
import static io.plansim.internal.importer.Imports.assertTables;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.CatalogWriter;
import io.plansim.internal.catalog.ClickHouseTable;
import io.plansim.internal.catalog.Column;
import io.plansim.internal.input.Warning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Both files are what ClickHouse 26.7 answered: to the queries of {@code tables}, and to fewer. */
class ClickHouseImportTest {
  private static final Path FULL = Imports.EXAMPLES.resolve("clickhouse.jsonl");
  private static final Path EXAMPLE = Path.of("src/test/resources/clickhouse/without-marks.jsonl");

  private final Imports imports = new Imports();

  @Test
  void partsProjectionsAndMeasuredColumns() {
    assertTables(
        """
        - name: empty
          rows: 0
          bytes: 0
          engine: MergeTree
          columns:
            - {name: a, type: int64, nullable: false, engineType: Int64}
        - name: events
          rows: 150000
          bytes: 6150398
          diskBytes: 3119203
          chunks: 2
          sortedBy: [id, day]
          engine: MergeTree
          minCompressBlockSize: 131072
          skipIndexes:
            - {name: ix, type: minmax, keys: [price], granularity: 1}
          columns:
            - {name: id, type: uint64, nullable: false, distinct: 150000, bytes: 1200000, min: 0, max: 149999, engineType: UInt64}
            - {name: day, type: date, nullable: false, distinct: 300, bytes: 300000, min: "2024-01-01", max: "2024-10-26", engineType: Date}
            - {name: user_id, type: int32, nullable: false, distinct: 1000, bytes: 600000, min: 0, max: 999, engineType: Int32}
            - {name: kind, type: string, nullable: true, distinct: 7, bytes: 150398, min: k0, max: k6, engineType: "LowCardinality(Nullable(String))"}
            - {name: price, type: "decimal(10,2)", nullable: false, distinct: 146277, bytes: 1200000, min: 0, max: 1499.99, engineType: "Decimal(10, 2)"}
            - {name: tags, type: "list<string>", nullable: false, distinct: 1, bytes: 2550000, engineType: "Array(String)"}
            - {name: state, type: string, nullable: false, distinct: 1, bytes: 150000, engineType: "Enum8('a' = 1, 'b,c' = 2)"}
            - {name: twice, type: uint64, nullable: false, bytes: 0, engineType: UInt64, alias: "id * 2"}
          parts:
            - {rows: 100000, granules: 13, min: 0, max: 99999}
            - {rows: 50000, granules: 7, min: 100000, max: 149999}
          projections:
            - {name: by_user, sortedBy: [user_id], columns: [user_id, _part_offset]}
            - {name: by_day, sortedBy: [day, id], columns: [day, id, user_id, kind, price, tags, state]}
            - {name: totals, groupBy: [day], aggregates: ["sum(price)"]}
        - name: mem
          rows: 100
          bytes: 1024
          engine: Memory
          columns:
            - {name: a, type: int64, nullable: false, engineType: Int64}
        - name: v
          rows: 0
          bytes: 0
          engine: View
          view: "SELECT id FROM shop.events"
          columns:
            - {name: id, type: uint64, nullable: false, engineType: UInt64}
        - name: "заказы 2"
          rows: 50000
          bytes: 1450000
          diskBytes: 468974
          chunks: 1
          sortedBy: ["the key", "toDate(ts)", v]
          engine: ReplacingMergeTree
          partitionKey: ["toYYYYMM(ts)"]
          columns:
            - {name: "the key", type: int32, nullable: false, engineType: Int8}
            - {name: ts, type: timestamp, nullable: false, engineType: "DateTime64(3, 'UTC')"}
            - {name: v, type: int64, nullable: false, engineType: UInt32}
            - {name: n.a, type: "list<int32>", nullable: false, engineType: "Array(Int32)"}
            - {name: n.b, type: "list<string>", nullable: false, engineType: "Array(String)"}
          parts:
            - {rows: 50000, granules: 6}
        """,
        imports.of(CLICKHOUSE, EXAMPLE).tables());
  }

  @Test
  void marksPartitionsIndexesAndStatistics() {
    assertTables(
        """
        - name: events
          rows: 4000
          bytes: 175060
          diskBytes: 73652
          chunks: 2
          sortedBy: [kind, "toDate(at)"]
          engine: MergeTree
          partitionKey: ["toYYYYMM(at)"]
          granuleRows: 1000
          columnStatistics: true
          measuredAt: "2026-12-30 08:52:38"
          skipIndexes:
            - {name: by_cents, type: minmax, keys: [cents], granularity: 1}
            - {name: by_city, type: "set(2)", keys: [city], granularity: 1}
            - {name: by_email, type: bloom_filter, keys: [email], granularity: 1, blockShare: 0.25}
          columns:
            - {name: id, type: uint64, nullable: false, distinct: 4000, min: 0, max: 3999, engineType: UInt64, sketchDistinct: 2045}
            - {name: at, type: timestamp, nullable: false, distinct: 4000, min: "2024-01-20 00:00:00", max: "2024-02-12 03:25:00", engineType: "DateTime('Europe/Berlin')", sketchDistinct: 2060}
            - name: kind
              type: string
              nullable: false
              distinct: 2
              engineType: "Enum8('buy' = 1, 'view' = 2)"
              sketchDistinct: 2
              frequent:
                view: 0.9
                buy: 0.1
            - name: city
              type: string
              nullable: false
              distinct: 4
              min: Oslo
              max: c2
              engineType: "LowCardinality(String)"
              sketchDistinct: 2
              frequent:
                Oslo: 0.75
                c0: 0.0835
                c1: 0.08325
                c2: 0.08325
            - {name: email, type: string, nullable: false, distinct: 4000, engineType: String, sketchDistinct: 2082}
            - name: cents
              type: int32
              nullable: true
              distinct: 1600
              min: 0
              max: 1599
              nulls: 1
              engineType: "Nullable(Int32)"
              sketchDistinct: 420
              histogram: [0, 6, 25, 56, 100, 157, 224, 305, 399, 506, 625, 756, 899, 1056, 1224, 1406, 1599]
              frequent:
                "0": 0.02475
                "1": 0.0105
            - {name: twice, type: uint64, nullable: false, engineType: UInt64, alias: "id * 2"}
          parts:
            - rows: 2074
              granules: 2
              partition: [202401]
              marks:
                - [0, 0, buy, "2024-01-20"]
                - [1, 1000, view, "2024-01-25"]
                - [2, 2074, view, "2024-01-31"]
              columns:
                - {name: id, min: 0, max: 2073, distinct: 2045}
                - {name: at, min: "2024-01-20 00:00:00", max: "2024-01-31 23:55:00", distinct: 2060}
                - {name: kind, min: buy, max: view, distinct: 2}
                - {name: city, distinct: 2}
                - {name: email, distinct: 2082}
                - {name: cents, min: 0, max: 429, distinct: 420, nulls: 1}
              skipIndexes:
                by_cents:
                  - [0, null]
                  - [77, 429]
                by_city:
                  - [Oslo]
                  - [Oslo]
              projections:
                totals:
                  rows: 1
                  granules: 1
                  marks:
                    - [0, 0, Oslo]
                    - [1, 1, Oslo]
            - rows: 1926
              granules: 2
              partition: [202402]
              columnStatistics: false
              marks:
                - [0, 0, buy, "2024-02-01"]
                - [1, 1000, view, "2024-02-06"]
                - [2, 1926, view, "2024-02-12"]
              columns:
                - {name: at, min: "2024-02-01 00:03:20", max: "2024-02-12 03:25:00"}
              skipIndexes:
                by_cents:
                  - [430, 1592]
                  - [883, 1599]
                by_city:
                  - []
                  - []
              projections:
                totals:
                  rows: 4
                  granules: 1
                  marks:
                    - [0, 0, Oslo]
                    - [1, 4, c2]
          projections:
            - {name: totals, groupBy: [city], aggregates: ["sum(cents)"]}
        """,
        imports.of(CLICKHOUSE, FULL).tables().stream()
            .filter(table -> table.name().equals("events"))
            .toList());
  }

  @Test
  void viewsAndDictionariesSayWhatTheyStandFor() {
    Catalog catalog = Catalog.of(imports.of(CLICKHOUSE, FULL).tables());
    Function<String, ClickHouseTable> of = name -> catalog.find(name).orElseThrow().clickHouse();
    assertEquals(
        Optional.of("SELECT id, city FROM shop.events WHERE kind = 'buy'"),
        of.apply("buys").view());
    assertEquals(Optional.of("shop.daily"), of.apply("daily_view").target());
    assertTrue(catalog.find(of.apply("inner_view").target().orElseThrow()).isPresent());
    assertEquals(Optional.of("COMPLEX_KEY_HASHED"), of.apply("cities").dictionaryLayout());
  }

  @Test
  void textThatIsNeitherAKeyNorFrequentStaysOut() {
    assertFalse(CatalogWriter.json(imports.of(CLICKHOUSE, FULL).tables()).contains("@example.org"));
  }

  @Test
  void withoutScansThePartsStatisticsGiveTheBounds() throws IOException {
    String metadata =
        Files.readAllLines(FULL).stream()
            .filter(line -> !line.contains("\"uniq("))
            .collect(joining("\n"));
    Column at =
        Catalog.of(imports.ofText(CLICKHOUSE, metadata).tables())
            .find("events")
            .orElseThrow()
            .findColumn("at")
            .orElseThrow();
    assertEquals("2024-02-12 03:25:00", at.max().orElseThrow().text());
  }

  @Test
  void whatIsLeftOutIsNamed() {
    imports.of(CLICKHOUSE, EXAMPLE);
    assertEquals(
        List.of("ClickHouse has no size for the File table 'f', which is left out"),
        imports.warnings.stream().map(Warning::message).toList());
  }

  @Test
  void refusals() {
    assertRefused("FORMAT JSONEachRow", () -> imports.ofText(CLICKHOUSE, "events\tMergeTree"));
    assertRefused(
        "no earlier line describes 't'", () -> imports.ofText(CLICKHOUSE, "{\"table\":\"t\"}"));
  }

  @Test
  void aPartThatMergedBetweenTwoQueriesIsNamed() throws IOException {
    String merged = Files.readString(EXAMPLE) + "{\"table\":\"events\",\"_part\":\"all_1_2_1\"}";
    imports.ofText(CLICKHOUSE, merged);
    assertTrue(
        imports.warnings.stream()
            .anyMatch(warning -> warning.message().contains("no part all_1_2_1")));
  }
}
