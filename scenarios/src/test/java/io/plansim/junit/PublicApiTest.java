package io.plansim.junit;

import static io.plansim.junit.PlanAssert.assertThatPlan;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.Explanation;
import io.plansim.PlanSim;
import io.plansim.PlanSimException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class PublicApiTest {
  private static final Path SCRIPT = Path.of("../examples/revenue.sql");

  private final PlanSim shop = PlanSim.of("yql", Path.of("../examples/shop.yaml"));

  @TestFactory
  Stream<DynamicTest> theBundledScenariosPass() {
    return Stream.concat(Scenarios.in("../examples"), Scenarios.in("library"));
  }

  @Test
  void theReadmeSnippetRuns() throws IOException {
    Explanation plan =
        PlanSim.of("yql", Path.of("../examples/shop.yaml"))
            .set("yt.MapJoinLimit", "4G")
            .explain(Path.of("../examples/revenue.sql"));
    Object joins = plan.facts().get("joins"); // [map]

    assertEquals(List.of("map"), joins);
    String snippet =
        Files.readString(Path.of("../README.md")).replaceFirst("(?s).*?```java\n(.*?)```.*", "$1");
    String thisFile =
        Files.readString(Path.of("src/test/java/io/plansim/junit/PublicApiTest.java"));
    assertTrue(withoutSpace(thisFile).replace("../", "").contains(withoutSpace(snippet)), snippet);
  }

  @Test
  void aChangeLeavesTheOriginalAlone() {
    assertThatPlan(shop.scale("users", 3).explain(SCRIPT)).uses("common");
    assertThatPlan(shop.explain(SCRIPT))
        .hasFact("joins", List.of("sharded-map"))
        .neverUses("common");
  }

  @Test
  void badInputIsOnePublicException() {
    assertThrows(PlanSimException.class, () -> shop.explain("SELECT nothing FROM users"));
    assertThrows(PlanSimException.class, () -> shop.scale("nobody", 2));
    assertThrows(PlanSimException.class, () -> PlanSim.of("spark", SCRIPT));
    assertThrows(PlanSimException.class, () -> PlanSim.ofCatalogText("yql", "tables: 3"));
  }

  @Test
  void aFailedAssertionPrintsTheExplanation() {
    Explanation plan = shop.explain(SCRIPT);
    AssertionError failure =
        assertThrows(AssertionError.class, () -> assertThatPlan(plan).hasAtMostJobs(1));
    assertTrue(failure.getMessage().endsWith(plan.text()), failure::getMessage);
  }

  @Test
  void aRejectedQueryMeetsNoOtherAssertion() {
    Explanation plan = shop.set("yt.MapJoinLimt", "1G").explain(SCRIPT);
    assertThatPlan(plan).isRejectedWith("unknown-setting");
    assertThrows(AssertionError.class, () -> assertThatPlan(plan).neverUses("common"));
  }

  @Test
  void anEmptyDirectoryFails(@TempDir Path folder) {
    assertThrows(AssertionError.class, () -> Scenarios.in(folder));
  }

  private static String withoutSpace(String text) {
    return text.replaceAll("\\s", "");
  }
}
