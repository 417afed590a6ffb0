package io.plansim.internal.engine.clickhouse.step;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.plansim.internal.engine.Plans;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The limits that no embedded server can be asked about. The hash table takes about 230M. */
class QueryMemoryTest {
  private static final Plans LIBRARY =
      Plans.of("clickhouse", "scenarios/catalogs/clickhouse-library.json");
  private static final String JOIN = "SELECT max(b.body) FROM notes a JOIN notes b ON a.id = b.id";

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # claim                                 | setting                   | value     | spills | error
      a query's limit starts no spill         | max_memory_usage          | 200000000 | -      | memory-limit-exceeded
      a user's limit does, by the ratio       | max_memory_usage_for_user | 200000000 | [join] | none
      so does the memory of the host          | host.memory_bytes         | 200000000 | [join] | none
      the buffers of many buckets do not fit  | host.memory_bytes         | 20000000  | -      | memory-limit-exceeded
      """)
  void aLimitSpillsOrFails(
      String claim, String setting, String value, String spills, String error) {
    Map<String, Object> facts = LIBRARY.query(JOIN).set(setting, value).explain().facts();
    assertEquals(error, facts.getOrDefault("error", "none"));
    if (error.equals("none")) {
      assertEquals(spills, String.valueOf(facts.get("spills")));
    }
  }
}
