package io.plansim.calcite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.Catalog;
import io.plansim.Certainty;
import io.plansim.ColumnStats;
import io.plansim.Explanation;
import io.plansim.PlanSim;
import io.plansim.PlanSimException;
import io.plansim.TableStats;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRules;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelDistribution;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.metadata.JaninoRelMetadataProvider;
import org.apache.calcite.rel.metadata.RelMetadataProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.Statistic;
import org.apache.calcite.schema.Statistics;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.SqlExplainFormat;
import org.apache.calcite.sql.SqlExplainLevel;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.tools.Frameworks;
import org.apache.calcite.tools.Programs;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalciteTest {
  private static final Catalog TPCH = Catalog.read(Path.of("catalogs/tpch-sf1.json"));
  private static final RelMetadataProvider ESTIMATOR = EstimatorMetadata.provider(TPCH);
  private static final PlanSim YQL = PlanSim.of("yql", TPCH);

  private final RelBuilder tpch = builder(CalciteCatalogs.schemaOf(TPCH));

  @Test
  void aStatisticGivesRowsKeysAndOrder() {
    Catalog catalog =
        CalciteCatalogs.of(
            visits(
                Statistics.of(
                    1e9, List.of(ImmutableBitSet.of(0)), RelCollations.createSingleton(0))),
            Map.of("visits", 1L << 36));
    Catalog same =
        Catalog.of(
            TableStats.of("visits", 1_000_000_000, 1L << 36)
                .columns(
                    ColumnStats.of("id", "int64").notNull(),
                    ColumnStats.of("url", "string").with("nullable", true))
                .sortedBy("id")
                .uniqueKeys()
                .primaryKey("id"));
    assertEquals(same.toYaml(), catalog.toYaml());
    assertEquals(
        TPCH.toYaml().lines().sorted().toList(),
        CalciteCatalogs.of(CalciteCatalogs.schemaOf(TPCH)).toYaml().lines().sorted().toList());
  }

  @Test
  void whatAStatisticLacksIsAssumed() {
    Schema schema = visits(Statistics.UNKNOWN);
    RelNode selfJoin =
        builder(schema).scan("visits").scan("visits").join(JoinRelType.INNER, "id").build();
    Explanation plan =
        CalciteQueries.prepare(PlanSim.of("tajo", CalciteCatalogs.of(schema)), selfJoin).explain();
    assertEquals(Certainty.ASSUMED, plan.certainty().get("joins"));
    assertThrows(PlanSimException.class, () -> CalciteCatalogs.of(schema, Map.of("vists", 1L)));
    assertThrows(PlanSimException.class, () -> CalciteQueries.prepare(YQL, selfJoin));
  }

  @ParameterizedTest
  @CsvSource({
    "SEMI, LEFT SEMI JOIN",
    "ANTI, LEFT ONLY JOIN",
    "LEFT, LEFT JOIN",
    "INNER, INNER JOIN"
  })
  void yqlGetsItsOwnJoinsWithOnlyKeysInOn(JoinRelType type, String spelling) {
    tpch.scan("customer")
        .scan("orders")
        .scan("lineitem")
        .join(
            JoinRelType.INNER,
            tpch.equals(tpch.field(2, 0, "o_orderkey"), tpch.field(2, 1, "l_orderkey")))
        .join(
            type,
            tpch.equals(tpch.field(2, 0, "c_custkey"), tpch.field(2, 1, "o_custkey")),
            tpch.equals(tpch.field(2, 1, "o_comment"), tpch.literal("a \"b\" \\ `c` $1 #1")));
    String sql = CalciteQueries.sql(YQL, tpch.project(tpch.field("c_name")).build());
    assertTrue(sql.contains(spelling) && sql.contains("\"a \\\"b\\\" \\\\ `c` $1 #1\""), sql);
    assertEquals(2, YQL.explain(sql).fact("joins").values().size(), sql);
  }

  @Test
  void everyEnginePlansWindowsUnionsAndComputedKeys() {
    tpch.scan("orders")
        .project(tpch.field("o_custkey"))
        .scan("customer")
        .project(tpch.field("c_custkey"))
        .union(true);
    tpch.aggregate(
        tpch.groupKey(
            tpch.alias(
                tpch.call(SqlStdOperatorTable.MOD, tpch.field(0), tpch.literal(7)), "bucket")),
        tpch.countStar("n"));
    tpch.projectPlus(
        tpch.aggregateCall(SqlStdOperatorTable.RANK).over().orderBy(tpch.field("n")).as("place"));
    RelNode tree = tpch.sortLimit(0, 3, tpch.desc(tpch.field("n"))).build();
    for (String engine : List.of("yql", "tajo", "chyt", "clickhouse")) {
      PlanSim simulator = PlanSim.of(engine, TPCH);
      assertEquals(
          Optional.empty(),
          CalciteQueries.prepare(simulator, tree).explain().rejection(),
          CalciteQueries.sql(simulator, tree));
    }
  }

  @Test
  void thePlanIsATreeWithTraitsRowsAndCost() {
    Explanation plan =
        PlanSim.of("yql", Path.of("../examples/shop.yaml"))
            .explain(Path.of("../examples/revenue.sql"));
    RelNode tree = PredictedPlans.toRel(plan);
    assertEquals(
        """
        YqlSort(step=[4], title=[order by revenue desc], keys=[[revenue]], distribution=[range[0]], collation=[[0 DESC]])
          YqlMapReduce(step=[3], title=[aggregate by city, keep the first 10 by revenue desc], strategy=[combine-mapreduce + top-in-producer], keys=[[city]], distribution=[hash[0]])
            YqlMap(step=[2], title=[combine by city], distribution=[random])
              YqlMap(step=[1], title=[join events ⋈ users], strategy=[sharded-map], distribution=[random])
                PredictedScan(table=[[events]])
                PredictedBroadcast(distribution=[broadcast])
                  PredictedScan(table=[[users]])
        """,
        RelOptUtil.toString(tree).replace(System.lineSeparator(), "\n"));
    RelMetadataQuery metadata = tree.getCluster().getMetadataQuery();
    assertEquals(10, metadata.getRowCount(tree));
    assertEquals(
        RelDistribution.Type.HASH_DISTRIBUTED, metadata.distribution(tree.getInput(0)).getType());
    assertEquals(
        plan.cost().orElseThrow().slotSeconds(), metadata.getCumulativeCost(tree).getCpu(), 1e-6);
    for (SqlExplainFormat format : SqlExplainFormat.values()) {
      assertTrue(
          RelOptUtil.dumpPlan("", tree, format, SqlExplainLevel.ALL_ATTRIBUTES).contains("events"),
          format::name);
    }
  }

  @Test
  void aScriptHasOneRootAndARejectedQueryNone() {
    RelNode tree =
        PredictedPlans.toRel(
            YQL.explain(
                "SELECT n_name FROM nation WHERE n_regionkey > 1; SELECT r_name FROM region ORDER BY r_name;"));
    assertTrue(tree instanceof PredictedScript);
    assertEquals(2, tree.getInputs().size());
    assertThrows(
        PlanSimException.class,
        () ->
            PredictedPlans.toRel(
                YQL.explain(
                    "SELECT n.n_name FROM nation AS n JOIN region AS r ON n.n_regionkey < r.r_regionkey")));
  }

  @Test
  void aCommaJoinIsEstimatedByItsKeysAlsoInAPlanner() {
    tpch.scan("orders").scan("lineitem").join(JoinRelType.INNER);
    RelNode tree =
        tpch.filter(tpch.equals(tpch.field("o_orderkey"), tpch.field("l_orderkey"))).build();
    EstimatorMetadata.install(tree.getCluster(), ESTIMATOR);
    assertEquals(6_001_215, tree.getCluster().getMetadataQuery().getRowCount(tree), 1);
    HepPlanner planner =
        new HepPlanner(HepProgram.builder().addRuleInstance(CoreRules.FILTER_INTO_JOIN).build());
    planner.setRoot(tree);
    assertEquals(6_001_215, tree.getCluster().getMetadataQuery().getRowCount(planner.getRoot()), 1);
    assertEquals(
        6_001_215, tree.getCluster().getMetadataQuery().getRowCount(planner.findBestExp()), 1);
  }

  @Test
  void volcanoPlansWithTheEstimatorOverTablesThatTheCatalogLacks() {
    RelBuilder builder = builder(visits(Statistics.of(1e6, List.of(ImmutableBitSet.of(0)))));
    RelNode tree =
        builder
            .scan("visits")
            .scan("visits")
            .join(JoinRelType.INNER, "id")
            .limit(0, 2_000_000)
            .build();
    RelOptCluster cluster = tree.getCluster();
    EstimatorMetadata.install(cluster, ESTIMATOR);
    RelNode best =
        Programs.ofRules(EnumerableRules.ENUMERABLE_RULES)
            .run(
                cluster.getPlanner(),
                tree,
                tree.getTraitSet().replace(EnumerableConvention.INSTANCE),
                List.of(),
                List.of());
    assertEquals(
        1e6, cluster.getMetadataQuery().getRowCount(best), 1, () -> RelOptUtil.toString(best));
  }

  @Test
  void oneScanOnBothSidesIsTwoReadings() {
    RelNode nation = tpch.scan("nation").build();
    RelNode pairs = tpch.push(nation).push(nation).join(JoinRelType.INNER, "n_regionkey").build();
    RelMetadataQuery metadata = new RelMetadataQuery(JaninoRelMetadataProvider.of(ESTIMATOR));
    assertEquals(125, metadata.getRowCount(pairs), 0.01);
    assertEquals(5, metadata.getDistinctRowCount(nation, ImmutableBitSet.of(2), null), 0.01);
    RexNode twoRegions =
        tpch.push(nation).in(tpch.field("n_regionkey"), tpch.literal(1), tpch.literal(3));
    assertEquals(0.4, metadata.getSelectivity(nation, twoRegions), 0.01);
  }

  private static RelBuilder builder(Schema schema) {
    return RelBuilder.create(
        Frameworks.newConfigBuilder()
            .defaultSchema(Frameworks.createRootSchema(false).add("db", schema))
            .build());
  }

  private abstract static class EmptyTable extends AbstractTable implements ScannableTable {
    @Override
    public Enumerable<Object[]> scan(DataContext context) {
      return Linq4j.emptyEnumerable();
    }
  }

  private static Schema visits(Statistic statistic) {
    Table table =
        new EmptyTable() {
          @Override
          public RelDataType getRowType(RelDataTypeFactory types) {
            return types
                .builder()
                .add("id", SqlTypeName.BIGINT)
                .add("url", SqlTypeName.VARCHAR)
                .nullable(true)
                .build();
          }

          @Override
          public Statistic getStatistic() {
            return statistic;
          }
        };
    return new AbstractSchema() {
      @Override
      protected Map<String, Table> getTableMap() {
        return Map.of("visits", table);
      }
    };
  }
}
