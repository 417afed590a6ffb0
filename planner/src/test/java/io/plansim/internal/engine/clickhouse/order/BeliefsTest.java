package io.plansim.internal.engine.clickhouse.order;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.plansim.internal.engine.Plans;
import io.plansim.internal.plan.Certainty;
import io.plansim.internal.plan.Decision;
import io.plansim.internal.plan.Finding;
import io.plansim.internal.simulate.Query;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** What ClickHouse believes of a join's inputs, and how sure plansim is of that. */
class BeliefsTest {
  private static final Plans FREIGHT =
      Plans.of("clickhouse", "scenarios/catalogs/clickhouse-freight.json");
  private static final Plans UNSTATED =
      Plans.of("clickhouse", "scenarios/catalogs/tpch-sf1-sorted.json");

  @ParameterizedTest(name = "{2}")
  @CsvFileSource(resources = "/clickhouse/believed-rows.txt", delimiter = '|')
  void aFilterLeavesTheEnginesOwnFigure(String table, long rows, String condition) {
    String alias = table.substring(table.indexOf(' ') + 1);
    Decision side =
        side(
            FREIGHT.query(
                "SELECT count() FROM %s JOIN crates m ON toInt64(%s.id) + 1 = m.kg WHERE %s"
                    .formatted(table, alias, condition)));
    assertEquals(rows, (long) comparison(side).measured());
  }

  @Test
  void aBoundThatOnlyTheEngineKnowsIsAssumed() {
    String sql =
        "SELECT count() FROM trips t JOIN clients c ON t.client_id = c.id WHERE t.km > (SELECT avg(km) FROM trips)";
    assertEquals(Certainty.ASSUMED, side(FREIGHT.query(sql)).certainty());
  }

  @Test
  void aSetOfAboutTheDecidingSizeIsEstimated() {
    String sql =
        "SELECT count() FROM trips t JOIN clients c ON t.client_id = c.id WHERE t.port_id IN (SELECT id FROM ports WHERE region < 2)";
    assertEquals(Certainty.ESTIMATED, side(FREIGHT.query(sql)).certainty());
  }

  @Test
  void unstatedStatisticsAreAssumedOnlyWhereTheyDecide() {
    String sql = "SELECT count() FROM nation JOIN customer ON n_nationkey = c_nationkey";
    assertEquals(Certainty.EXACT, side(UNSTATED.query(sql)).certainty());
    assertEquals(
        Certainty.ASSUMED, side(UNSTATED.query(sql + " WHERE n_name = 'PERU'")).certainty());
  }

  private static Decision side(Query query) {
    return query.explain().decisions().stream()
        .filter(decision -> decision.kind().name().equals("join side"))
        .findFirst()
        .orElseThrow();
  }

  private static Finding.Compared comparison(Decision decision) {
    return decision.findings().stream()
        .filter(Finding.Compared.class::isInstance)
        .map(Finding.Compared.class::cast)
        .findFirst()
        .orElseThrow();
  }
}
