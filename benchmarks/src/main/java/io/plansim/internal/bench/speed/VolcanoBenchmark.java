package io.plansim.internal.bench.speed;

import io.plansim.internal.catalog.CatalogReader;
import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.input.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRules;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.Statistic;
import org.apache.calcite.schema.Statistics;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.tools.FrameworkConfig;
import org.apache.calcite.tools.Frameworks;
import org.apache.calcite.tools.Planner;
import org.apache.calcite.tools.Programs;
import org.apache.calcite.tools.RelConversionException;
import org.apache.calcite.tools.ValidationException;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Calcite planning each TPC-H query anew with Volcano. Joins keep their order, because with
 * reordering some queries do not finish.
 */
@State(Scope.Thread)
public class VolcanoBenchmark {
  private final List<String> queries =
      IntStream.range(0, Tpch.QUERIES)
          .mapToObj(place -> strictSql(Source.read(Tpch.standardSql(place)).text()))
          .toList();
  private final FrameworkConfig config = config();
  private int turn = -1;

  @Setup(Level.Iteration)
  public void nextQuery() {
    turn = (turn + 1) % queries.size();
  }

  @Benchmark
  public RelNode plan() throws SqlParseException, ValidationException, RelConversionException {
    try (Planner planner = Frameworks.getPlanner(config)) {
      RelNode logical = planner.rel(planner.validate(planner.parse(queries.get(turn)))).project();
      return planner.transform(
          0, logical.getTraitSet().replace(EnumerableConvention.INSTANCE), logical);
    }
  }

  private static String strictSql(String sql) {
    return sql.replace(';', ' ')
        .replaceAll("\\bvalue\\b", "worth")
        .replace("substr(", "substring(");
  }

  private static FrameworkConfig config() {
    SchemaPlus schema = Frameworks.createRootSchema(false);
    CatalogReader.read(Tpch.CATALOG)
        .tables()
        .forEach(table -> schema.add(table.name(), new Rowless(table)));
    List<RelOptRule> rules = new ArrayList<>(EnumerableRules.ENUMERABLE_RULES);
    rules.add(CoreRules.FILTER_INTO_JOIN);
    rules.add(CoreRules.AGGREGATE_EXPAND_DISTINCT_AGGREGATES);
    rules.add(CoreRules.AGGREGATE_REDUCE_FUNCTIONS);
    return Frameworks.newConfigBuilder()
        .defaultSchema(schema)
        .parserConfig(SqlParser.config().withUnquotedCasing(Casing.TO_LOWER))
        .programs(
            Programs.sequence(
                Programs.subQuery(DefaultRelMetadataProvider.INSTANCE),
                Programs.decorrelate(),
                Programs.ofRules(rules)))
        .build();
  }

  private static final class Rowless extends AbstractTable implements ScannableTable {
    private final Table table;

    Rowless(Table table) {
      this.table = table;
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory types) {
      RelDataTypeFactory.Builder row = types.builder();
      for (Column column : table.columns()) {
        row.add(column.name(), type(column));
      }
      return row.build();
    }

    private static SqlTypeName type(Column column) {
      if (column.type().isNumeric()) {
        return column.type().isInteger() ? SqlTypeName.BIGINT : SqlTypeName.DOUBLE;
      }
      return column.type().isTemporal() ? SqlTypeName.DATE : SqlTypeName.VARCHAR;
    }

    @Override
    public Statistic getStatistic() {
      return Statistics.of((double) table.rows(), List.of());
    }

    @Override
    public Enumerable<@Nullable Object[]> scan(DataContext root) {
      return Linq4j.emptyEnumerable();
    }
  }
}
