package io.plansim.internal.importer;

import static io.plansim.internal.importer.ImportKind.CLICKHOUSE;
import static io.plansim.internal.importer.Imports.assertRefused;
import static io.plansim.internal.importer.Imports.assertTables;
import static org.junit.jupiter.api.Assertions.assertEquals;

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
        - {name: empty, rows: 0, bytes: 0, engine: MergeTree, columns: [{name: a, type: int64, nullable: false}]}
        - name: events
          rows: 150000
          bytes: 6150398
          diskBytes: 3119203
          chunks: 2
          sortedBy: [id, day]
          engine: MergeTree
          minCompressBlockSize: 131072
          columns:
          - {name: id, type: uint64, nullable: false, distinct: 150000, bytes: 1200000, min: 0, max: 149999}
          - {name: day, type: date, nullable: false, distinct: 300, bytes: 300000, min: 2024-01-01, max: 2024-10-26}
          - {name: user_id, type: int32, nullable: false, distinct: 1000, bytes: 600000, min: 0, max: 999}
          - {name: kind, type: string, nullable: true, distinct: 7, bytes: 150398}
          - {name: price, type: "decimal(10,2)", nullable: false, distinct: 146277, bytes: 1200000, min: 0, max: 1499.99}
          - {name: tags, type: list<string>, nullable: false, distinct: 1, bytes: 2550000}
          - {name: state, type: string, nullable: false, distinct: 1, bytes: 150000}
          - {name: twice, type: uint64, nullable: false, bytes: 0}
          parts:
          - {rows: 100000, granules: 13, min: 0, max: 99999}
          - {rows: 50000, granules: 7, min: 100000, max: 149999}
          projections:
          - {name: by_user, sortedBy: [user_id], columns: [user_id, _part_offset]}
          - {name: by_day, sortedBy: [day, id], columns: [day, id, user_id, kind, price, tags, state, twice]}
        - {name: mem, rows: 100, bytes: 1024, engine: Memory, columns: [{name: a, type: int64, nullable: false}]}
        - name: заказы 2
          rows: 50000
          bytes: 1450000
          diskBytes: 468974
          chunks: 1
          sortedBy: [the key]
          engine: ReplacingMergeTree
          columns:
          - {name: the key, type: int32, nullable: false}
          - {name: ts, type: timestamp, nullable: false}
          - {name: v, type: int64, nullable: false}
          - {name: n.a, type: list<int32>, nullable: false}
          - {name: n.b, type: list<string>, nullable: false}
          parts: [{rows: 50000, granules: 6}]
        """,
        imports.of(CLICKHOUSE, EXAMPLE).tables());
  }

  @Test
  void whatIsLeftOutIsNamed() {
    imports.of(CLICKHOUSE, EXAMPLE);
    assertEquals(
        List.of(
            "the aggregate projection 'totals' is left out",
            "ClickHouse has no size for the File table 'f', which is left out",
            "the sort key of 'shop.заказы 2' is cut off before the expression toDate(ts)",
            "plans will not prune the partitions of 'shop.заказы 2'"),
        imports.warnings.stream().map(Warning::message).toList());
  }

  @Test
  void refusals() throws IOException {
    assertRefused("FORMAT JSONEachRow", () -> imports.ofText(CLICKHOUSE, "events\tMergeTree"));
    assertRefused(
        "no earlier line describes 't'", () -> imports.ofText(CLICKHOUSE, "{\"table\":\"t\"}"));
    String merged = Files.readString(EXAMPLE) + "{\"table\":\"events\",\"_part\":\"all_1_2_1\"}";
    assertRefused("it may have merged since", () -> imports.ofText(CLICKHOUSE, merged));
  }
}
