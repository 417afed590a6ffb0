package io.plansim.internal.engine.clickhouse;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.internal.engine.Plans;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The plans are what ClickHouse 26.7 printed on the tables of the recorded cases. */
class RealPlanTest {
  private static final Plans TABLES =
      Plans.of("clickhouse", "scenarios/cases/clickhouse/tables/catalog.json");
  private static final String JOIN =
      "SELECT area, count() AS n FROM parcels p JOIN depots d ON d.id = p.depot_id WHERE p.id < 20000 GROUP BY area ORDER BY n LIMIT 3";
  private static final String READ =
      "SELECT host FROM pings WHERE at >= '2024-03-30 00:00:00' ORDER BY toDate(at), at";

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          drawn.txt             | {joins=[hash], build=[depots], sort=top-n, aggregate=hash}
          indented.txt          | {joins=[hash], build=[depots], sort=top-n, aggregate=hash}
          in-a-table.txt        | {joins=[], build=[], sort=finish, aggregate=none, granules=5, projection=none}
          json-and-pipeline.txt | {joins=[], build=[], sort=finish, aggregate=none, granules=5, streams=1, projection=none}
          """)
  void eachFormShowsItsFacts(String file, String facts) {
    String printed = printed(file);
    String sql = facts.contains("depots") ? JOIN : READ;
    assertEquals(facts, observed(printed, sql).toString());
    assertEquals(
        facts, observed(printed.replace("\n", "\r\n\r\n").replace(' ', '\u00a0'), sql).toString());
  }

  @Test
  void whatASubqueryDoesBeforehandIsNotCompared() {
    String sql =
        READ.replace(
            "WHERE", "WHERE host < (" + JOIN.replace("area, ", "").replace("3", "1") + ") AND");
    assertEquals("{sort=finish}", observed(printed("in-a-table.txt"), sql).toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "[]",
        "[{",
        "SELECT 1",
        "Expression (Projection)\n  ReadFromMergeTree (default.pings)"
      })
  void otherTextIsRefused(String text) {
    assertTrue(
        assertThrows(InputException.class, () -> observed(text, READ))
            .getMessage()
            .startsWith("plan.txt: "));
  }

  private static String printed(String file) {
    return Source.read(Path.of("src/test/resources/clickhouse", file)).text();
  }

  private static Map<String, Object> observed(String printed, String sql) {
    return TABLES
        .engine()
        .observedFacts(
            Source.of("plan.txt", printed),
            TABLES.query(sql).explain().facts(),
            TABLES.catalog().tables());
  }
}
