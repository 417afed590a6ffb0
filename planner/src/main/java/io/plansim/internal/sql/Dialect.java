package io.plansim.internal.sql;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/**
 * What the front end must know of one engine's SQL.
 *
 * @param aggregates the aggregate functions, in lower case. Any other function is taken as scalar
 */
public record Dialect(Casing casing, Set<String> aggregates) {
  /** The aggregates of the SQL standard. */
  private static final Set<String> STANDARD_AGGREGATES =
      Set.of(
          "any_value",
          "array_agg",
          "avg",
          "corr",
          "count",
          "covar_pop",
          "covar_samp",
          "every",
          "grouping",
          "grouping_id",
          "listagg",
          "max",
          "min",
          "percentile_cont",
          "percentile_disc",
          "regr_avgx",
          "regr_avgy",
          "regr_count",
          "regr_intercept",
          "regr_r2",
          "regr_slope",
          "regr_sxx",
          "regr_sxy",
          "regr_syy",
          "stddev",
          "stddev_pop",
          "stddev_samp",
          "sum",
          "var_pop",
          "var_samp",
          "variance");

  /** How names are compared. Double quotes make a quoted name. */
  public enum Casing {
    /** A name without quotes is put in lower case, as in Tajo and DataFusion. */
    FOLD_TO_LOWER,
    /** Case never matters, as in DuckDB. */
    INSENSITIVE,
    /** Case always matters, as in ClickHouse. */
    SENSITIVE
  }

  public Dialect {
    aggregates = Set.copyOf(aggregates);
  }

  /** A dialect with the standard's aggregates and some of its own. */
  public static Dialect of(Casing casing, String... ownAggregates) {
    Set<String> aggregates = new HashSet<>(STANDARD_AGGREGATES);
    for (String name : ownAggregates) {
      aggregates.add(name.toLowerCase(Locale.ROOT));
    }
    return new Dialect(casing, aggregates);
  }

  public boolean isAggregate(String function) {
    return aggregates.contains(function.toLowerCase(Locale.ROOT));
  }

  public boolean isCaseSensitive() {
    return casing != Casing.INSENSITIVE;
  }

  /** The form of a name under which equal names are equal strings. */
  public String key(String name) {
    return isCaseSensitive() ? name : name.toLowerCase(Locale.ROOT);
  }

  /** The name that a word or quoted name stands for. */
  public String name(Token token) {
    boolean folds = casing == Casing.FOLD_TO_LOWER && token.kind() == Token.Kind.WORD;
    return folds ? token.value().toLowerCase(Locale.ROOT) : token.value();
  }
}
