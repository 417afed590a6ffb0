package io.plansim.internal.engine.worker;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.internal.engine.Plans;
import io.plansim.internal.plan.Certainty;
import io.plansim.internal.plan.Plan;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkerScriptTest {
  private static final Plans RETAIL = Plans.of("worker", "scenarios/catalogs/worker-retail.json");

  @Test
  void setAndResetReachDuckDbsOwnSettings() {
    String query = "SELECT status, count(*) FROM orders GROUP BY status";
    assertEquals("[hash]", RETAIL.fact("SET perfect_ht_threshold = 0; " + query, "aggregates"));
    assertEquals(
        "[perfect-hash]",
        RETAIL.fact(
            "SET perfect_ht_threshold TO 0; RESET perfect_ht_threshold; " + query, "aggregates"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id, sum(amount) OVER (PARTITION BY status) FROM orders",
        "SELECT id FROM orders QUALIFY row_number() OVER (PARTITION BY status ORDER BY amount) = 1",
        "SELECT (SELECT avg(amount) FROM orders) UNION ALL SELECT avg(amount) FROM orders"
      })
  void aRewriteThatIsNotModelledIsOwnedUpTo(String sql) {
    Plan plan =
        RETAIL
            .query(sql)
            .set("cpu_millicores", "1000")
            .set("memory_bytes", "8589934592")
            .set("query_memory_bytes", "4294967296")
            .explain();
    assertEquals(List.of("assumed"), Plans.warningCodes(plan));
    assertEquals(Certainty.ASSUMED, plan.overall().get(0).certainty());
  }

  @Test
  void memoryNearItsLimitIsNoPromise() {
    Plan plan =
        RETAIL
            .query("SELECT id, sensor, value FROM readings ORDER BY value")
            .set("cpu_millicores", "1000")
            .set("memory_bytes", "500000000")
            .explain();
    assertEquals(false, plan.facts().get("spills"));
    assertTrue(Plans.warningCodes(plan).contains("near-limit"));
  }

  @Test
  void tablesAreListedWithoutViewsAndWithQueries() {
    String script =
        "SET threads = 2; CREATE VIEW v AS SELECT x FROM a; WITH w AS (SELECT x FROM v JOIN lake.b"
            + " t USING (x)) SELECT x FROM W WHERE x IN (SELECT y FROM c) ORDER BY 1";
    assertEquals(List.of("a", "lake.b", "c"), RETAIL.tables(script));
  }
}
