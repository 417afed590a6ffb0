package io.plansim.internal.importer;

import static io.plansim.internal.importer.ImportKind.CLICKHOUSE;
import static io.plansim.internal.importer.Imports.assertRefused;
import static io.plansim.internal.importer.Imports.assertTables;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.internal.input.Warning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The example is what ClickHouse 26.7 answered to the documented queries. */
class ClickHouseImportTest {
  private static final Path EXAMPLE = Imports.EXAMPLES.resolve("clickhouse.jsonl");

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
