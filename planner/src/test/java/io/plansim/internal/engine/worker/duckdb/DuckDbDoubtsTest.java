package io.plansim.internal.engine.worker.duckdb;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.internal.catalog.CatalogReader;
import io.plansim.internal.engine.Plans;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import io.plansim.internal.plan.Certainty;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.simulate.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DuckDbDoubtsTest {
  private static final Plans BIKES = Plans.of("worker", "scenarios/catalogs/worker-bikes.json");
  private static final String JOIN = "SELECT fare, label FROM rides JOIN docks USING (dock_id)";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          worker-bikes-native | "approxDistinct": \\d+,  | SELECT fare FROM rides JOIN riders USING (rider_id) JOIN docks USING (dock_id) WHERE nick = 'rider 5'
          worker-bikes        | "firstFile": \\{[^}]*},  | SELECT gate, nick FROM taps JOIN riders ON tap_rider = rider_id
          """)
  void aBuildSideIsAssumedWithoutWhatDuckDbKnows(String name, String field, String sql)
      throws IOException {
    String whole = Files.readString(Path.of("../scenarios/catalogs", name + ".json"));
    assertEquals(Certainty.EXACT, build(planned(whole, sql)));
    assertEquals(Certainty.ASSUMED, build(planned(whole.replaceAll(field, ""), sql)));
  }

  @Test
  void planningWithoutAnOptimizerThatOthersRelyOnIsAssumed() {
    assertEquals(Certainty.EXACT, build(without("join_order").explain()));
    assertEquals(Certainty.ASSUMED, build(without("filter_pushdown").explain()));
  }

  @ParameterizedTest
  @CsvSource({"1.5, projection_pullup", "2.0, sum_rewriter"})
  void anOptimizerThatTheVersionLacksIsRefused(String version, String optimizer) {
    String message =
        assertThrows(
                InputException.class, () -> without(optimizer).withEngineVersion(version).explain())
            .getMessage();
    assertTrue(message.contains(optimizer), message);
  }

  @Test
  void aMisspelledOptimizerIsAnInvalidSetting() {
    assertEquals("invalid-setting", without("join_ordre").explain().facts().get("error"));
  }

  private static Query without(String optimizer) {
    return BIKES.query("SET disabled_optimizers = '" + optimizer + "'; " + JOIN);
  }

  private static Plan planned(String catalog, String sql) {
    return new Plans(BIKES.engine(), CatalogReader.read(Source.of("catalog.json", catalog)))
        .query(sql)
        .explain();
  }

  private static Certainty build(Plan plan) {
    return plan.certainty().get("build");
  }
}
