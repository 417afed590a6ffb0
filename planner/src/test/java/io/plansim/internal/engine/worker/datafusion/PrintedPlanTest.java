package io.plansim.internal.engine.worker.datafusion;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.engine.Plans;
import io.plansim.internal.engine.worker.WorkerEngine;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The differential test reads bare plans; this is the table that DataFusion prints for people. */
class PrintedPlanTest {
  private static final List<Table> TABLES =
      Plans.of("worker", "scenarios/catalogs/worker-bikes.json").catalog().tables();
  private static final String TABLE =
      Source.read(Path.of("src/test/resources/datafusion-explain.txt")).text();
  private static final Map<String, Object> FACTS =
      Map.of(
          "joins", List.of("partitioned"),
          "build", List.of("docks"),
          "aggregates", List.of("final-partitioned"),
          "sort", "top-n",
          "scanPartitions", List.of(1L, 1L));

  private static Map<String, Object> facts(String text) {
    return new WorkerEngine().observedFacts(Source.of("plan.txt", text), Map.of(), TABLES);
  }

  @Test
  void theTableReadsAlikeHoweverItWasSaved() {
    assertEquals(FACTS, facts(TABLE));
    assertEquals(
        FACTS, facts("> EXPLAIN SELECT 1;\n\n" + TABLE.replace("\n", "\r\n") + "2 row(s)"));
    assertEquals(FACTS, facts(TABLE.indent(4)));
  }

  @Test
  void earlierStagesOfAVerbosePlanAreSkipped() {
    assertEquals(
        FACTS, facts(TABLE.replace("| physical_plan ", "| initial_physical_plan ") + TABLE));
  }

  @Test
  void metricsShowASpill() {
    String analyzed = TABLE.replace("physical_plan", "Plan with Metrics");
    assertEquals(true, facts(analyzed.replace("fetch=3", "metrics=[spill_count=2]")).get("spills"));
    assertEquals(
        false, facts(analyzed.replace("fetch=3", "metrics=[spill_count=0]")).get("spills"));
  }

  @Test
  void aPathThatNamesNoTableLeavesTheBuildSideOut() {
    assertFalse(facts(TABLE.replace("docks.parquet", "part-0.parquet")).containsKey("build"));
  }

  @Test
  void twoPlansAreRefused() {
    assertThrows(InputException.class, () -> facts(TABLE + TABLE));
  }
}
