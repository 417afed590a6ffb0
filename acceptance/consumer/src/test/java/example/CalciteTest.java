package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.Catalog;
import io.plansim.Explanation;
import io.plansim.PlanSim;
import io.plansim.calcite.CalciteCatalogs;
import io.plansim.calcite.CalciteQueries;
import io.plansim.calcite.EstimatorMetadata;
import io.plansim.calcite.PredictedPlans;
import io.plansim.calcite.PredictedRel;
import java.nio.file.Path;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.tools.Frameworks;
import org.apache.calcite.tools.RelBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CalciteTest {
  private static final Catalog SHOP = Catalog.read(Path.of("../../examples/shop.yaml"));
  private static final Schema SCHEMA = CalciteCatalogs.schemaOf(SHOP);

  @ParameterizedTest
  @MethodSource("io.plansim.PlanSim#engines")
  void aSchemaAndATreeGoInAndATreeComesOut(String engine) {
    PlanSim simulator = PlanSim.of(engine, CalciteCatalogs.of(SCHEMA));
    if (engine.equals("worker")) {
      simulator = simulator.set("cpu_millicores", "4000").set("memory_bytes", "8589934592");
    }
    Explanation plan = CalciteQueries.prepare(simulator, largestCities()).explain();
    RelNode predicted = PredictedPlans.toRel(plan);
    String printed = RelOptUtil.toString(predicted);
    assertEquals(PredictedRel.CONVENTION, predicted.getConvention());
    assertEquals(10, predicted.getCluster().getMetadataQuery().getRowCount(predicted), printed);
    assertEquals("[0 DESC]", String.valueOf(predicted.getTraitSet().getCollation()), printed);
    assertTrue(printed.contains("PredictedScan(table=[[users]])"), printed);
  }

  @Test
  void calciteLearnsHowManyCitiesThereAre() {
    RelNode groups = largestCities().getInput(0);
    EstimatorMetadata.install(groups.getCluster(), EstimatorMetadata.provider(SHOP));
    assertEquals(3000, groups.getCluster().getMetadataQuery().getRowCount(groups), 1);
  }

  private static RelNode largestCities() {
    RelBuilder builder =
        RelBuilder.create(
            Frameworks.newConfigBuilder()
                .defaultSchema(Frameworks.createRootSchema(false).add("shop", SCHEMA))
                .build());
    return builder
        .scan("users")
        .aggregate(builder.groupKey("city"), builder.countStar("people"))
        .sortLimit(0, 10, builder.desc(builder.field("people")))
        .build();
  }
}
