package io.plansim.internal.engine.clickhouse;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.internal.engine.Plans;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.text.DecisionText;
import io.plansim.internal.text.PlanText;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MinSettingsTest {
  private static final Plans SHOP =
      Plans.of("clickhouse", "scenarios/catalogs/clickhouse-shop.json");

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # setting                                         | value   | query                                                                                 | fact              | shows
          min_chunk_bytes_for_parallel_parsing              | 1048576 | SELECT id FROM raw                                                                    | parseChunks       | 16
          min_compress_block_size                           | 1       | SELECT id FROM packed                                                                 | compressedBlocks  | [50]
          min_filtered_ratio_for_lazy_final                 | 0.95    | SELECT amount FROM state FINAL WHERE day < 10 SETTINGS query_plan_optimize_lazy_final = 1 | final         | lazy-fallback
          min_hit_rate_to_use_consecutive_keys_optimization | 0.01    | SELECT kind, sum(amount) FROM events GROUP BY kind                                    | keyCache          | true
          min_os_cpu_wait_time_ratio_to_throw               | 1       | SELECT id FROM shops SETTINGS max_os_cpu_wait_time_ratio_to_throw = 3, host.cpu_wait_ratio = 2 | rejectProbability | 0.5
          min_outstreams_per_resize_after_split             | 4       | SELECT kind, sum(amount) FROM events GROUP BY kind SETTINGS max_threads = 8           | resize            | [2, 4, 4]
          min_table_rows_to_use_projection_index            | 600000  | SELECT title FROM clicks2 WHERE url_id = 7                                            | projection        | index
          """)
  void eachHasItsFactAndIsNamedInTheExplanation(
      String setting, String value, String sql, String fact, String expected) {
    Plan plan = SHOP.query(sql).set(setting, value).explain();
    assertEquals(expected, String.valueOf(plan.facts().get(fact)));
    assertTrue(
        plan.decisions().stream()
            .flatMap(decision -> DecisionText.rows(decision, false).stream())
            .anyMatch(row -> row.text().contains(setting)),
        () -> PlanText.render(plan));
  }
}
