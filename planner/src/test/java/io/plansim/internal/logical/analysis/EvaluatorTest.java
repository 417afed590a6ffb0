package io.plansim.internal.logical.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.collect.RangeSet;
import io.plansim.internal.catalog.CatalogReader;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.input.Source;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.LogicalPrinter;
import io.plansim.internal.logical.LogicalQuery;
import io.plansim.internal.sql.Dialect;
import io.plansim.internal.sql.StatementText;
import io.plansim.internal.sql.standard.SqlFrontEnd;
import java.math.BigDecimal;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Constants, null rejection and ranges, over conditions on the column {@code k}. */
class EvaluatorTest {
  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      AGREED     | k < 7 / 2                            | k < (7 / 2)
      TRUNCATING | k < 7 / 2                            | k < 3
      TRUNCATING | k < -7 / 2                           | k < -3
      TRUNCATING | k < 5.0 / 2.5 / 4                    | k < 0.5
      FLOATING   | k < 7 / 2 + 1                        | k < 4.5
      FLOATING   | k < 7 / 0                            | k < (7 / 0)
      FLOATING   | 1 = 1 AND k > 2                      | k > 2
      FLOATING   | 1 = 0 AND k > 2                      | false
      FLOATING   | 2 IN (1, 2) OR k > 2                 | true
      FLOATING   | 2 NOT IN (1, NULL)                   | NULL
      FLOATING   | k > coalesce(NULL, 3)                | k > 3
      FLOATING   | k > CASE WHEN 1 > 2 THEN 1 ELSE 5 END | k > 5
      FLOATING   | 'abc' LIKE 'a_c%'                    | true
      FLOATING   | 'a_c' LIKE 'a\\_c'                  | 'a_c' LIKE 'a\\_c'
      FLOATING   | 'Abc' ILIKE 'a%C'                    | true
      FLOATING   | 'abcb' LIKE 'a%c'                    | false
      FLOATING   | NULL IS NOT DISTINCT FROM 1          | false
      FLOATING   | k < 7 % 4 * 2 - 1                    | k < 5
      FLOATING   | DATE '2020-01-02' > '2020-01-01'     | true
      """)
  void evaluates(Evaluator dialect, String condition, String expected) {
    LogicalQuery query = bind(condition);
    assertEquals(expected, new LogicalPrinter(query).text(dialect.evaluate(filter(query))));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # condition        | by operators | by evaluation
      k + 1 > v          | true         | true
      k > 1 OR v > 1     | false        | false
      k IS NULL          | false        | false
      k IS NOT NULL      | true         | true
      v BETWEEN k AND 9  | true         | true
      abs(k) > 1         | false        | true
      coalesce(k, 0) > 1 | false        | true
      coalesce(k, 2) > 1 | false        | false
      ifnull(k, 2) > 1   | false        | false
      """)
  void rejectsNulls(String condition, boolean byOperators, boolean byEvaluation) {
    Expr filter = filter(bind(condition));
    assertEquals(byOperators, NullRejection.BY_OPERATORS.rejectsNulls(filter, id -> id == 0));
    assertEquals(byEvaluation, NullRejection.BY_EVALUATION.rejectsNulls(filter, id -> id == 0));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      k > 1 AND k <= 5        | [(1..5]]
      k > 5 AND k < 1         | []
      k NOT BETWEEN 1 AND 5   | [(-∞..1), (5..+∞)]
      k IN (3, 1) AND k <> 3  | [[1..1]]
      NOT (k < 1 OR v = 2)    | [[1..+∞)]
      k < 1 OR v = 2          | [(-∞..+∞)]
      """)
  void allows(String condition, String expected) {
    RangeSet<BigDecimal> allowed =
        Ranges.allowed(
            filter(bind(condition)),
            test ->
                Predicates.testedColumn(test) == 0
                    ? Ranges.compared(test.op(), (BigDecimal) ((Expr.Literal) test.arg(1)).value())
                    : Ranges.all());
    assertEquals(expected, allowed.toString());
  }

  private static LogicalQuery bind(String condition) {
    return new SqlFrontEnd(
            new Dialect(Dialect.Product.DUCKDB, Dialect.Casing.INSENSITIVE),
            CatalogReader.read(Path.of("src/test/resources/rewrites/catalog.yaml")),
            doubt -> {})
        .bind(
            StatementText.split(Source.of("query.sql", "SELECT v FROM a WHERE " + condition))
                .get(0))
        .orElseThrow();
  }

  private static Expr filter(LogicalQuery query) {
    return query.root().all(Filter.class).get(0).condition();
  }
}
