package example;

import static io.plansim.junit.PlanAssert.assertThatPlan;
import static org.junit.jupiter.api.Assertions.assertNull;

import io.plansim.Explanation;
import io.plansim.PlanSim;
import io.plansim.junit.Scenarios;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class PlansTest {
  @TestFactory
  Stream<DynamicTest> plans() {
    return Scenarios.in("src/test/plans");
  }

  @Test
  void revenueNeedsNoShuffleJoin() {
    Explanation plan =
        PlanSim.of("yql", Path.of("../../examples/shop.yaml"))
            .explain(Path.of("../../examples/revenue.sql"));
    assertThatPlan(plan).neverUses("common").hasAtMostJobs(500);
  }

  @Test
  void theLibraryBringsNeitherDuckDbNorTheCommandLine() {
    ClassLoader classes = PlanSim.class.getClassLoader();
    assertNull(classes.getResource("org/duckdb/DuckDBDriver.class"));
    assertNull(classes.getResource("picocli/CommandLine.class"));
  }
}
