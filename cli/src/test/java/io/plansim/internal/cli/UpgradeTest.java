package io.plansim.internal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What changes with another version of the engine, and by which rule. */
class UpgradeTest {
  private static final String ROLLUP = "SELECT bike, sum(fare) FROM rides GROUP BY ROLLUP (bike)";

  @TempDir Path folder;

  @BeforeEach
  void copyCatalog() throws IOException {
    Files.copy(Path.of("../scenarios/catalogs/worker-bikes.json"), folder.resolve("bikes.json"));
  }

  private String scenario(String name, String sql, String... more) throws IOException {
    String text =
        "engine: worker\ncatalog: bikes.json\nsql: " + sql + "\n" + String.join("\n", more);
    return Files.writeString(folder.resolve(name + ".yaml"), text).toString();
  }

  private static List<String> rules(String scenario, String version) throws IOException {
    return Outcome.of("diff", scenario, "--with-engine-version", version, "--format", "json")
        .json()
        .findValuesAsText("rule");
  }

  @Test
  void onlyTheRuleThatChangesThePlanIsNamed() throws IOException {
    assertEquals(List.of("grouping_sets"), rules(scenario("rollup", ROLLUP), "2.0"));
    assertEquals(List.of(), rules(scenario("plain", "SELECT sum(fare) FROM rides"), "2.0"));
  }

  @Test
  void aScenarioStartsFromItsOwnVersion() throws IOException {
    String scenario = scenario("rollup", ROLLUP, "engineVersion: 2.0");
    assertEquals(List.of(), rules(scenario, "2.0"));
    assertEquals(List.of("grouping_sets"), rules(scenario, "1.5"));
  }

  @Test
  void aDirectoryIsSummedUpByRule() throws IOException {
    scenario("rollup", ROLLUP);
    scenario("bikes-seen", "SELECT paid, count(DISTINCT bike) FROM rides GROUP BY paid");
    scenario("other", ROLLUP, "settings: {execution_target: DataFusion}");
    Outcome outcome = Outcome.of("diff", folder.toString(), "--with-engine-version", "2.0");
    assertTrue(outcome.out().matches("(?s).*\ngrouping_sets: [^:]*\n  rollup\n.*"), outcome.out());
    assertTrue(
        outcome.out().matches("(?s).*\ndistinct_aggregate_rewrite: [^:]*\n  bikes-seen\n.*"),
        outcome.out());
    assertTrue((outcome.out() + outcome.err()).contains("skipped other"), outcome.err());
  }
}
