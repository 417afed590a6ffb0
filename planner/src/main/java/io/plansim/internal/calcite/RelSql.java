package io.plansim.internal.calcite;

import com.google.common.base.Throwables;
import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Nearest;
import io.plansim.internal.logical.Clause;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.rel2sql.RelToSqlConverter;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlDialect;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql2rel.RelDecorrelator;

/** Writes a tree as SQL, with each table under its name in the catalog. */
public class RelSql extends RelToSqlConverter {
  private static final HepProgram SUBQUERIES_TO_JOINS =
      HepProgram.builder()
          .addRuleCollection(
              List.of(
                  CoreRules.FILTER_SUB_QUERY_TO_CORRELATE,
                  CoreRules.PROJECT_SUB_QUERY_TO_CORRELATE,
                  CoreRules.JOIN_SUB_QUERY_TO_CORRELATE))
          .build();

  private final Catalog catalog;
  private boolean correlated;

  public RelSql(SqlDialect dialect, Catalog catalog) {
    super(dialect);
    this.catalog = catalog;
  }

  public String write(RelNode query) {
    try {
      correlated = isCorrelated(query);
      SqlNode statement = visitRoot(adapted(query)).asStatement();
      statement.accept(new OrderByNames());
      return statement.toSqlString(dialect).getSql();
    } catch (RuntimeException e) {
      Throwable cause = Throwables.getRootCause(e);
      throw cause instanceof InputException input
          ? input
          : new InputException("Calcite cannot write the tree as SQL: " + cause, e);
    }
  }

  /** With every subquery as a join. */
  public static RelNode decorrelated(RelNode query) {
    HepPlanner planner = new HepPlanner(SUBQUERIES_TO_JOINS);
    planner.setRoot(query);
    return RelDecorrelator.decorrelateQuery(
        planner.findBestExp(), RelFactories.LOGICAL_BUILDER.create(query.getCluster(), null));
  }

  /** Whether some part reads a column of an outer query. */
  public static boolean isCorrelated(RelNode query) {
    List<RelNode> parts = new ArrayList<>(query.getInputs());
    query.accept(
        new RexShuttle() {
          @Override
          public RexNode visitSubQuery(RexSubQuery subquery) {
            parts.add(subquery.rel);
            return super.visitSubQuery(subquery);
          }
        });
    return !query.getVariablesSet().isEmpty()
        || !RelOptUtil.getVariablesUsed(query).isEmpty()
        || parts.stream().anyMatch(RelSql::isCorrelated);
  }

  /** The same query in the forms that the dialect has. */
  RelNode adapted(RelNode query) {
    return query;
  }

  @Override
  protected Result dispatch(RelNode node) {
    if (!(node instanceof TableScan scan)) {
      return super.dispatch(node);
    }
    Table table =
        Scans.inCatalog(scan.getTable(), catalog)
            .orElseThrow(
                () -> {
                  List<String> name = scan.getTable().getQualifiedName();
                  return new InputException(
                      "the catalog has no table "
                          + String.join(".", name)
                          + Nearest.hint(name.get(name.size() - 1), catalog.names()));
                });
    SqlNode name = new SqlIdentifier(nameOf(table), POS);
    return result(
        correlated ? as(name, freshAlias(table)) : name, List.of(Clause.FROM), scan, null);
  }

  /**
   * In ClickHouse an alias does not hide its table's name, so a subquery would capture that name.
   */
  private String freshAlias(Table table) {
    return IntStream.iterate(0, number -> number + 1)
        .mapToObj(number -> table.name() + number)
        .filter(alias -> !aliasSet.contains(alias))
        .findFirst()
        .orElseThrow();
  }

  List<String> nameOf(Table table) {
    return List.of(table.name());
  }
}
