package io.plansim.internal.bench.calcite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Iterables;
import io.plansim.Explanation;
import io.plansim.PlanSim;
import io.plansim.calcite.CalciteQueries;
import io.plansim.calcite.PredictedPlans;
import io.plansim.calcite.PredictedRel;
import io.plansim.calcite.PredictedScript;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class TpchTreesTest {
  private static final TpchTrees TPCH = TpchTrees.in(Path.of(".."));

  /**
   * Calcite decorrelates these in its own way, repeats the shared part of 11, and spells out the IN
   * list of 16.
   */
  private static final Set<Integer> RESHAPED = Set.of(2, 4, 11, 16, 17, 20, 21, 22);

  @TestFactory
  Stream<DynamicTest> aTreePlansLikeItsText() {
    return IntStream.rangeClosed(1, TpchTrees.QUERIES)
        .boxed()
        .flatMap(
            number -> {
              RelNode tree = TPCH.tree(number);
              return PlanSim.engines().stream()
                  .map(
                      engine ->
                          DynamicTest.dynamicTest(
                              engine + " q" + number, () -> check(engine, number, tree)));
            });
  }

  private static void check(String engine, int number, RelNode tree) {
    PlanSim simulator = simulator(engine);
    String sql = CalciteQueries.sql(simulator, tree);
    Explanation plan = simulator.explain(sql);
    Explanation ofText =
        simulator.explain(TPCH.script(engine.equals("yql") ? "yql/tpch" : "tpch-sql", number));
    assertTrue(
        plan.error().isEmpty() || ofText.error().isPresent(), () -> plan.rejection() + "\n" + sql);
    if (!RESHAPED.contains(number)) {
      assertEquals(ofText.facts().get("joins"), plan.facts().get("joins"), sql);
    }
    if (plan.error().isEmpty()) {
      RelNode predicted = PredictedPlans.toRel(plan);
      RelNode last =
          predicted instanceof PredictedScript
              ? Iterables.getLast(predicted.getInputs())
              : predicted;
      assertEquals(PredictedRel.CONVENTION, predicted.getConvention());
      assertEquals(
          sql.matches("(?s).*\nORDER BY [^\n]*(\nLIMIT \\d+)?"),
          !predicted.getCluster().getMetadataQuery().collations(last).isEmpty(),
          () -> RelOptUtil.toString(predicted));
    }
  }

  private static PlanSim simulator(String engine) {
    PlanSim simulator = PlanSim.of(engine, TPCH.catalog());
    return switch (engine) {
      case "chyt" -> simulator.set("chyt.execution.join_policy", "local");
      case "worker" -> simulator.set("cpu_millicores", "4000").set("memory_bytes", "8589934592");
      default -> simulator;
    };
  }
}
