package io.plansim.internal.sql;

import com.google.common.collect.ImmutableSet;
import io.plansim.internal.input.Source;
import io.plansim.internal.token.Token;
import java.util.List;
import java.util.Locale;

/** Whose SQL a text is, and how its names are compared. */
public record Dialect(Product product, Casing casing) {
  public static final Dialect CLICKHOUSE = new Dialect(Product.CLICKHOUSE, Casing.SENSITIVE);
  public static final Dialect TAJO = new Dialect(Product.TAJO, Casing.FOLD_TO_LOWER);

  /** CHYT speaks ClickHouse's SQL. */
  public enum Product {
    CLICKHOUSE,
    DUCKDB,
    DATAFUSION,
    TAJO
  }

  /** How names are compared. */
  public enum Casing {
    /** A name without quotes is put in lower case, as in Tajo. */
    FOLD_TO_LOWER,
    /** Case never matters, as in DuckDB. */
    INSENSITIVE,
    /** Case always matters, as in ClickHouse. */
    SENSITIVE
  }

  /** What only some products have. Each of them takes all of standard SQL. */
  public enum Feature {
    /** FINAL, PREWHERE, ARRAY JOIN, LIMIT BY, SETTINGS, {@code a ? b : c} and the like. */
    CLICKHOUSE_SYNTAX(Product.CLICKHOUSE),
    /** Any expression may have an alias, which hides a column. The leftmost table wins a name. */
    CLICKHOUSE_NAMES(Product.CLICKHOUSE),
    /** ORDER BY and LIMIT belong to the SELECT before them, not to its UNION. */
    ORDER_IN_BRANCH(Product.CLICKHOUSE, Product.TAJO),
    BACKQUOTES(Product.CLICKHOUSE, Product.DATAFUSION),
    /** FROM may stand before SELECT, and a list may end with a comma. */
    RELAXED_ORDER(Product.CLICKHOUSE, Product.DUCKDB),
    ASOF_JOIN(Product.CLICKHOUSE, Product.DUCKDB),
    /** Structs, slices, DISTINCT ON, UNNEST, files as tables, and scripts that build tables. */
    POSTGRES_SYNTAX(Product.DUCKDB, Product.DATAFUSION),
    /** PIVOT, lambdas, COLUMNS, LATERAL, samples, {@code //} and the like. */
    DUCKDB_SYNTAX(Product.DUCKDB);

    private final ImmutableSet<Product> products;

    Feature(Product... products) {
      this.products = ImmutableSet.copyOf(products);
    }
  }

  public boolean has(Feature feature) {
    return feature.products.contains(product);
  }

  /** The tokens of a text, of which the last is the end. */
  public List<Token> tokens(Source text) {
    return (product == Product.CLICKHOUSE ? new ClickHouseScanner(text) : new ScriptScanner(text))
        .all();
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
    return folds ? token.text().toLowerCase(Locale.ROOT) : token.text();
  }
}
