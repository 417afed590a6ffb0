package io.plansim.internal.engine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import io.plansim.internal.settings.Assignment;
import io.plansim.internal.settings.Origin;
import io.plansim.internal.simulate.Engines;
import io.plansim.internal.simulate.Query;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EngineVersionsTest {
  @ParameterizedTest
  @CsvSource({
    "worker, 2.0, DuckDB 2.0",
    "worker, 2, DuckDB 2.0",
    "worker, duckdb 2.0, DuckDB 2.0",
    "worker, 2.0.0.1, DuckDB 2.0",
    "worker, v1.5.6, DuckDB 1.5",
    "worker, 44.0.0, DataFusion 44",
    "tajo, 0.11.3, 0.11.1"
  })
  void aReleaseSelectsItsSeries(String engine, String typed, String selected) {
    assertEquals(selected, EngineVersions.select(Engines.named(engine), typed).version());
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "1.50", "2.1", "latest", ""})
  void everyEngineRefusesAnotherVersionAndNamesItsOwn(String typed) {
    for (Engine engine : Engines.all()) {
      String message =
          assertThrows(InputException.class, () -> EngineVersions.select(engine, typed))
              .getMessage();
      assertTrue(engine.versions().stream().allMatch(message::contains), message);
    }
  }

  @Test
  void aWhatIfMayMoveTheTaskToTheOtherEngine() {
    Query query =
        Query.of(Engines.named("worker"), Source.of("query", "SELECT 1"), Catalog.EMPTY)
            .withEngineVersion("2.0")
            .with(List.of(new Assignment("execution_target", "DataFusion", Origin.WHAT_IF)));
    assertTrue(Plans.warningCodes(query.explain()).contains("other-version"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"DataFusion | 2.0 | modelled: 44", "DuckDb | 44 | modelled: 1.5, 2.0"})
  void theWorkersVersionIsThatOfItsTarget(String target, String version, String ending) {
    Query query =
        Query.of(Engines.named("worker"), Source.of("query", "SELECT 1"), Catalog.EMPTY)
            .set("execution_target", target)
            .withEngineVersion(version);
    String message = assertThrows(InputException.class, query::explain).getMessage();
    assertTrue(message.endsWith(ending), message);
  }
}
