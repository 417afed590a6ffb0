package io.plansim;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PreparedQueryTest {
  private static final PlanSim SHOP = PlanSim.of("yql", Path.of("../examples/shop.yaml"));
  private static final Path SCRIPT = Path.of("../examples/revenue.sql");
  private static final String LIMIT = "yt.MapJoinLimit";

  private final PreparedQuery revenue = SHOP.prepare(SCRIPT);

  @Test
  void aChangedCopyPlansAsAFreshQueryDoes() {
    Explanation fresh = SHOP.set(LIMIT, "8G").scale("users", 2).explain(SCRIPT);
    Explanation copy = revenue.with(LIMIT, "8G").scale("users", 2).explain();
    assertEquals(fresh.facts(), copy.facts());
    assertEquals(fresh.cost(), copy.cost());
    assertEquals(fresh.certainty(), copy.certainty());
    assertEquals(List.of("map"), copy.fact("joins").asStrings());
    assertEquals("sharded-map", revenue.explain().fact("joins").asString());
  }

  @Test
  void aWhatIfOverridesTheScript() throws IOException {
    PreparedQuery query =
        SHOP.prepare("PRAGMA yt.MapJoinLimit = '1M';\n" + Files.readString(SCRIPT));
    assertEquals("common", query.explain().fact("joins").asString());
    assertEquals("map", query.with(LIMIT, "8G").explain().fact("joins").asString());
  }

  @Test
  void threadsShareOneQuery() {
    Variable limit = revenue.variable(LIMIT);
    Variable users = revenue.variable("scale:users");
    IntStream.range(0, 8)
        .parallel()
        .forEach(
            thread -> {
              Point point = revenue.newPoint().set(users, (thread + 1L) << 28);
              for (int power = 24; power < 36; power++) {
                Explanation plan = point.set(limit, 1L << power).query().explain();
                assertEquals(plan.facts(), point.facts());
                assertEquals(plan.cost(), point.cost());
              }
            });
  }

  @Test
  void theSignatureChangesOnlyWithTheFollowedFacts() {
    Variable limit = revenue.variable(LIMIT);
    Point point = revenue.newPoint("joins");
    long map = point.set(limit, "8G").signature();
    assertEquals(map, point.set(limit, "16G").signature());
    assertNotEquals(map, point.set(limit, "1M").signature());
    assertEquals(Map.of("joins", List.of("common")), point.facts());
  }

  @Test
  void aScaleMultipliesTheSizeThatAPointHasSet() {
    Variable users = revenue.variable("scale:users");
    PreparedQuery small = revenue.newPoint().set(users, 1L << 20).query();
    Point large = revenue.newPoint().set(users, 1L << 32);
    assertEquals(large.cost(), small.scale("users", 64).scale("users", 64).explain().cost());
  }

  @Test
  void stepsAddUpToThePlan() {
    Explanation plan = revenue.explain();
    assertEquals(
        plan.cost().orElseThrow().jobs(),
        plan.steps().stream().mapToLong(step -> step.cost().jobs()).sum());
    assertEquals(plan.facts().keySet(), plan.certainty().keySet());
    Decision join =
        plan.decisions().stream()
            .filter(one -> one.kind().equals("join"))
            .findFirst()
            .orElseThrow();
    assertTrue(
        join.alternatives().stream()
            .flatMap(option -> option.reasons().stream())
            .anyMatch(
                reason ->
                    reason.setting().equals(Optional.of(LIMIT))
                        && reason.comparison().orElseThrow().bound() == 2048L << 20));
  }

  @Test
  void aRejectedQueryHasNoCost() {
    PreparedQuery query = SHOP.set("yt.MapJoinLimt", "1G").prepare(SCRIPT);
    assertEquals("unknown-setting", query.explain().rejection().orElseThrow().code());
    assertEquals(Optional.empty(), query.explain().cost());
    assertEquals(Optional.empty(), query.newPoint().cost());
  }

  @Test
  void badInputIsOnePublicException() {
    Point point = revenue.newPoint("joins");
    Variable foreign =
        PlanSim.ofCatalogText("tajo", "tables: []")
            .prepare("SELECT 1")
            .variable("HASH_JOIN_SIZE_LIMIT");
    assertThrows(PlanSimException.class, () -> point.set(foreign, 1));
    assertThrows(PlanSimException.class, () -> point.set(revenue.variable(LIMIT), -1));
    assertThrows(PlanSimException.class, () -> point.set(revenue.variable("scale:users"), -1));
    assertThrows(PlanSimException.class, () -> point.fact("operations"));
    assertThrows(PlanSimException.class, () -> point.fact("joins").asLong());
    assertThrows(PlanSimException.class, () -> revenue.with(LIMIT, "much"));
    assertThrows(PlanSimException.class, () -> revenue.variable("nothing"));
    assertThrows(PlanSimException.class, () -> revenue.explain().fact("jions"));
    assertThrows(PlanSimException.class, () -> Pin.selectivity(2));
    assertThrows(PlanSimException.class, () -> Profile.CLUSTER.withSlots(0));
  }
}
