package io.plansim.internal.sql.standard;

import io.plansim.internal.expr.Op;
import io.plansim.internal.sql.Dialect;
import io.plansim.internal.sql.resolve.Vocabulary;
import io.plansim.internal.sql.syntax.Syntax;
import io.plansim.internal.sql.syntax.Syntax.Call;
import io.plansim.internal.sql.syntax.Syntax.Constant;
import io.plansim.internal.sql.syntax.Syntax.Term;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The functions of Tajo, DuckDB and DataFusion. The rules know them by names in upper case. */
record StandardFunctions(Dialect dialect) implements Vocabulary {
  private static final Set<String> STANDARD_AGGREGATES =
      words(
          """
          any_value array_agg avg corr count covar_pop covar_samp every first_value grouping
          grouping_id last_value listagg max min percentile_cont percentile_disc regr_avgx regr_avgy
          regr_count regr_intercept regr_r2 regr_slope regr_sxx regr_sxy regr_syy stddev stddev_pop
          stddev_samp sum var_pop var_samp variance
          """);
  private static final Set<String> WORKER_AGGREGATES =
      words(
          """
          approx_count_distinct approx_distinct approx_median approx_percentile_cont approx_quantile
          arbitrary arg_max arg_min argmax argmin bit_and bit_or bit_xor bool_and bool_or count_if
          countif entropy favg first fsum geomean group_concat histogram kurtosis last list mad
          max_by mean median min_by mode product quantile quantile_cont quantile_disc skewness
          string_agg
          """);
  private static final Set<String> NILADIC =
      words("CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP LOCALTIME LOCALTIMESTAMP CURRENT_USER");
  private static final Map<String, String> RENAMED =
      Map.of(
          Syntax.TUPLE,
          "ROW",
          Syntax.ARRAY_ELEMENT,
          "ITEM",
          Syntax.TUPLE_ELEMENT,
          "STRUCT_EXTRACT");

  private static Set<String> words(String text) {
    return Set.of(text.strip().split("\\s+"));
  }

  @Override
  public Call canonical(Call call) {
    List<Term> args = call.args();
    if (call.op() == Op.CAST) {
      // Unlike ClickHouse's, this int8 counts bytes.
      return Vocabulary.cast(
          call.at(),
          args.get(0),
          call.function().equalsIgnoreCase("int8") ? "bigint" : call.function());
    } else if (call.op() != Op.FUNCTION) {
      return call;
    } else if (call.function().equals(Syntax.EXTRACT)) {
      return new Call(call.at(), String.valueOf(((Constant) args.get(0)).value()), args.get(1));
    }
    String name = RENAMED.getOrDefault(call.function(), call.function()).toUpperCase(Locale.ROOT);
    return name.equals("COALESCE") && !args.isEmpty()
        ? new Call(call.at(), Op.COALESCE, args)
        : new Call(call.at(), name, args);
  }

  @Override
  public boolean isAggregate(String function) {
    String name = function.toLowerCase(Locale.ROOT);
    return STANDARD_AGGREGATES.contains(name)
        || (dialect.product() != Dialect.Product.TAJO && WORKER_AGGREGATES.contains(name));
  }

  @Override
  public boolean isNiladic(String word) {
    return NILADIC.contains(word);
  }
}
