package io.plansim.calcite;

import io.plansim.PlanSim;
import io.plansim.PreparedQuery;
import io.plansim.internal.api.Bridge;
import io.plansim.internal.calcite.ClickHouseDialect;
import io.plansim.internal.calcite.PlainDialect;
import io.plansim.internal.calcite.RelSql;
import io.plansim.internal.calcite.YqlSql;
import java.util.Set;
import org.apache.calcite.rel.RelNode;

/**
 * Takes a Calcite tree as the query. The tree is written as the engine's SQL, as an application
 * would send it, and that text is planned. For an engine without correlated subqueries it is
 * decorrelated first.
 */
public final class CalciteQueries {
  private static final Set<String> WITH_CORRELATION = Set.of("clickhouse", "worker");

  private CalciteQueries() {}

  /**
   * Prepares a tree. Lines in messages and decisions are those of {@link #sql}.
   *
   * @param simulator an engine whose catalog has the tree's tables
   * @param query a logical tree
   * @return the query
   */
  public static PreparedQuery prepare(PlanSim simulator, RelNode query) {
    return simulator.prepare(sql(simulator, query));
  }

  /**
   * Writes a tree as the engine's SQL.
   *
   * @param simulator an engine whose catalog has the tree's tables, under any tail of their
   *     qualified names
   * @param query a logical tree
   * @return the text that {@link #prepare} plans
   */
  public static String sql(PlanSim simulator, RelNode query) {
    String engine = simulator.engine();
    var catalog = Bridge.inner(simulator.catalog());
    RelSql writer =
        switch (engine) {
          case "yql" -> new YqlSql(YqlSqlDialect.DEFAULT, catalog);
          case "chyt", "clickhouse" -> new RelSql(ClickHouseDialect.INSTANCE, catalog);
          default -> new RelSql(PlainDialect.DEFAULT, catalog);
        };
    boolean decorrelate = !WITH_CORRELATION.contains(engine) && RelSql.isCorrelated(query);
    return Bridge.published(() -> writer.write(decorrelate ? RelSql.decorrelated(query) : query));
  }
}
