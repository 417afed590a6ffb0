package example;

import static io.plansim.junit.PlanAssert.assertThatPlan;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.Advice;
import io.plansim.Catalog;
import io.plansim.Certainty;
import io.plansim.ColumnStats;
import io.plansim.Diff;
import io.plansim.Explanation;
import io.plansim.Lint;
import io.plansim.Pin;
import io.plansim.PlanSim;
import io.plansim.PreparedQuery;
import io.plansim.Sweep;
import io.plansim.TableStats;
import io.plansim.Tuner;
import io.plansim.Tuning;
import io.plansim.Variable;
import io.plansim.project.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WhatIfTest {
  private static final String LIMIT = "yt.MapJoinLimit";
  private static final Project PLANS = Project.read(Path.of("src/test/plans"));
  private static final PreparedQuery REVENUE = PLANS.prepare("revenue").with(LIMIT, "2G");

  @Test
  void theJoinHasRoomToGrow() {
    Explanation plan = REVENUE.explain();
    assertThatPlan(plan).joins("users", "sharded-map").hasHeadroom("users", 1.5);
    assertEquals(Certainty.EXACT, plan.certainty().get("joins"));
    assertEquals("users", REVENUE.headroom().margins().get(0).table());
    assertFalse(REVENUE.lint().has(Lint.Severity.ERROR));
  }

  @Test
  void threadsFindThePlansThatASweepDoes() {
    Variable limit = REVENUE.variable(LIMIT);
    List<String> byPoints =
        Stream.of("1M", "2G", "8G")
            .parallel()
            .map(value -> REVENUE.newPoint().set(limit, value).fact("joins").asString())
            .toList();
    List<Sweep.Region> regions = REVENUE.sweep(LIMIT, "joins").regions();
    assertEquals(
        byPoints, regions.stream().map(region -> region.fact("joins").asString()).toList());
    assertFalse(regions.stream().anyMatch(Sweep.Region::isUnstable));
  }

  @Test
  void adviceSendsLessToTheJobs() {
    Advice.Edit edit = REVENUE.advise("join:users=map").proposals().get(0).edits().get(0);
    PreparedQuery advised = REVENUE.with(edit.setting(), edit.value());
    Diff diff = REVENUE.diff(advised);
    assertEquals(advised.newPoint().cost(), diff.costAfter());
    assertTrue(
        diff.costAfter().orElseThrow().readBytes() < diff.costBefore().orElseThrow().readBytes());
  }

  @Test
  void tuningSavesSlotTime() {
    Tuning tuning = Tuner.of(PLANS.queries()).vary("yt.DataSizePerJob").tune();
    assertTrue(tuning.candidates().get(0).totals().slotSeconds() < tuning.today().slotSeconds());
  }

  @Test
  void aCatalogInCodeTakesPinsAndVersions() {
    Catalog catalog =
        Catalog.of(
            TableStats.of("visits", 1_000_000, 8_000_000)
                .columns(ColumnStats.of("id", "int64").distinct(1000)));
    Explanation plan =
        PlanSim.of("worker", catalog)
            .set("cpu_millicores", "4000")
            .set("memory_bytes", "8589934592")
            .engineVersion("2.0")
            .pin("v", Pin.rows(77))
            .explain("SELECT id FROM visits AS v WHERE id % 3 = 1 ORDER BY id");
    assertEquals(77, plan.steps().get(0).rows());
  }
}
