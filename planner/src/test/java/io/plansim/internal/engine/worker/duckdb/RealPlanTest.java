package io.plansim.internal.engine.worker.duckdb;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.engine.Plans;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The differential test reads DuckDB's own output; these are the forms that it never meets. */
class RealPlanTest {
  private static final List<Table> TABLES =
      Plans.of("worker", "scenarios/catalogs/worker-retail.json").catalog().tables();

  private static String joinBuilding(String scan) {
    return """
    [{"name": "HASH_JOIN", "extra_info": {}, "children": [
      {"name": "READ_PARQUET", "children": [], "extra_info": {"Function": "READ_PARQUET", "Projections": "note"}},
      {"name": "SEQ_SCAN ", "children": [], "extra_info": {%s}}]}]
    """
        .formatted(scan);
  }

  private static Map<String, Object> facts(String text) {
    return RealPlan.facts(Source.of("plan.json", text), TABLES);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"Table\": \"memory.main.accounts\"",
        "\"Function\": \"READ_PARQUET\", \"Filename(s)\": \"/lake/accounts/part-0.parquet\"",
        "\"Function\": \"READ_PARQUET\", \"Projections\": [\"id\", \"balance\"], \"Estimated"
            + " Cardinality\": \"131071\""
      })
  void aScanIsKnownByItsTableItsFileOrItsColumnsAndRows(String scan) {
    assertEquals(List.of("accounts"), facts(joinBuilding(scan)).get("build"));
  }

  @Test
  void aBuildSideThatCouldBeSeveralTablesIsLeftOut() {
    Map<String, Object> facts =
        facts(joinBuilding("\"Function\": \"READ_PARQUET\", \"Projections\": \"id\""));
    assertEquals(List.of("hash"), facts.get("joins"));
    assertFalse(facts.containsKey("build"));
  }

  @Test
  void aProfileOfVersion2HasItsOwnKeys() {
    Map<String, Object> facts =
        facts(
            """
            {"operator": [{"type": "ORDER_BY", "extra_info": {}, "children": []}],
             "system": {"peak_temp_dir_size": 262144}}
            """);
    assertEquals("full", facts.get("sort"));
    assertEquals(true, facts.get("spills"));
  }

  @Test
  void theShellsTitleIsSkipped() {
    assertEquals(
        List.of("hash"),
        facts("┌───┐\n││ Physical Plan ││\n└───┘\n" + joinBuilding("")).get("joins"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"│ HASH_JOIN │", "{\"tables\": []}", "[1]"})
  void anythingElseNamesTheCommandToRun(String text) {
    String message = assertThrows(InputException.class, () -> facts(text)).getMessage();
    assertTrue(message.contains("EXPLAIN (FORMAT json)"), message);
  }
}
