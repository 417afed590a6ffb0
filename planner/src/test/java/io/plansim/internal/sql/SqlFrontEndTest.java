package io.plansim.internal.sql;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.CatalogReader;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalQuery;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.sql.standard.SqlFrontEnd;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlFrontEndTest {
  private static final Dialect FOLDING =
      new Dialect(Dialect.Product.DUCKDB, Dialect.Casing.FOLD_TO_LOWER);
  private static final Catalog CATALOG =
      CatalogReader.read(
          Source.of(
              "c.yaml",
              """
              tables:
                - name: t
                  rows: 1
                  bytes: 1
                  primaryKey: [a]
                  columns:
                    - {name: a, type: int64}
                    - {name: b, type: string}
                    - {name: day, type: date}
                    - {name: value, type: double}
                    - {name: start, type: int32}
                - {name: u, rows: 1, bytes: 1, columns: [{name: a, type: int64}, {name: c, type: int64}]}
                - {name: Mixed, rows: 1, bytes: 1, columns: [{name: Имя, type: string}]}
              """));

  /** A claim, a script, and the operators of its tree from the top, left before right. */
  private static final String TREES =
      """
      keywords serve as names
      SELECT value, day, start FROM t
      select value, day, start / scan t

      FROM order and comma joins are kept
      SELECT c FROM u, t WHERE u.a = t.a
      select c / where a = a / cross join / scan u / scan t

      USING is spelled out
      SELECT b FROM t JOIN u USING (a)
      select b / inner join a = a / scan t / scan u

      a filter does not turn an outer join into an inner one
      SELECT b FROM t LEFT JOIN u ON t.a = u.a WHERE c = 1
      select b / where c = 1 / left join a = a / scan t / scan u

      ANTI is no alias
      SELECT b FROM t ANTI JOIN u ON t.a = u.a
      select b / anti join a = a / scan t / scan u

      grouping by a key is not removed
      SELECT a FROM t GROUP BY a
      select a / group [a] [] / scan t

      DISTINCT is no GROUP BY
      SELECT DISTINCT b FROM t ORDER BY b DESC LIMIT 3 OFFSET 1
      limit 3 offset 1 / sort b DESC / distinct / select b / scan t

      a derived table keeps its boundary and its sort
      SELECT x FROM (SELECT a AS x FROM t ORDER BY a) d
      select a / derived d / sort a / select a / scan t

      IN is left to the engine
      SELECT b FROM t WHERE a IN (SELECT c FROM u)
      select b / in a / scan t / subquery / select c / scan u

      so is a correlation
      SELECT b FROM t WHERE NOT EXISTS (SELECT 1 FROM u WHERE u.a = t.a)
      select b / correlated not-exists / scan t / subquery / select 1 / where a = a / scan u

      BETWEEN stays one term, and an unknown function passes
      SELECT b FROM t WHERE a BETWEEN 1 AND 2 AND own(b) > 1
      select b / where a BETWEEN 1 AND 2 AND OWN(b) > 1 / scan t

      the dialect's own aggregate is one
      SELECT b, median(a) FROM t GROUP BY 1 HAVING sum(value) > 0
      select b, median(a) / having sum(value) > 0 / group [b] [median(a), sum(value)] / scan t

      a window keeps its keys
      SELECT rank() OVER (PARTITION BY b ORDER BY a DESC) AS r FROM t
      select r / window rank() [b] [a DESC] / scan t

      each use of a WITH query is a block
      WITH w AS (SELECT c FROM u) SELECT c FROM w UNION ALL SELECT a FROM t
      union all / branch / select c / with w / select c / scan u / branch / select a / scan t

      a branch that repeats a value has a column for each place
      SELECT a, a FROM t UNION ALL SELECT NULL, NULL FROM u
      union all / branch / select a, a / scan t / branch / select NULL, NULL / scan u

      an alias goes before a column of the enclosing query
      SELECT b FROM t WHERE a IN (SELECT c AS start FROM u GROUP BY start)
      select b / in a / scan t / subquery / select c / group [c] [] / scan u

      a view is remembered
      CREATE VIEW v (z) AS SELECT c FROM u; INSERT OVERWRITE INTO u SELECT z, z FROM v
      overwrite u / select c / view v / select c / scan u

      dates are folded, and :: binds tightly
      SELECT a FROM t WHERE day < DATE '2020-01-31' + INTERVAL '1 month' AND a + b::int8 > 1
      select a / where day < 2020-02-29 AND (a + CAST(b AS int64)) > 1 / scan t

      a semicolon in a string or a comment ends nothing
      SELECT "Имя" FROM "Mixed" /* ; */ WHERE "Имя" = 'да;' -- ;
      select Имя / where Имя = 'да;' / scan Mixed
      """;

  private static List<LogicalQuery> bind(String sql, Dialect dialect) {
    SqlFrontEnd frontEnd = new SqlFrontEnd(dialect, CATALOG, doubt -> {});
    return StatementText.split(Source.of("q.sql", sql)).stream()
        .flatMap(statement -> frontEnd.bind(statement).stream())
        .toList();
  }

  private static String operators(String sql) {
    return bind(sql, FOLDING)
        .get(0)
        .toString()
        .lines()
        .map(String::strip)
        .filter(line -> !line.equals("outermost"))
        .collect(Collectors.joining(" / "));
  }

  private static List<List<String>> trees() {
    return Stream.of(TREES.split("\n\n")).map(entry -> entry.lines().toList()).toList();
  }

  @TestFactory
  Stream<DynamicTest> theTreeKeepsWhatWasWritten() {
    return trees().stream()
        .map(
            entry ->
                dynamicTest(
                    entry.get(0), () -> assertEquals(entry.get(2), operators(entry.get(1)))));
  }

  @Test
  void aLongInListIsNoJoin() {
    String list =
        IntStream.range(0, 500).mapToObj(Integer::toString).collect(Collectors.joining(", "));
    assertEquals(
        "select b / where a IN (" + list + ") / scan t",
        operators("SELECT b FROM t WHERE a IN (" + list + ")"));
  }

  @Test
  void positionsSurviveCommentsAndLineEnds() {
    LogicalQuery query =
        bind("\uFEFF-- one\r\nSELECT b\r\n\tFROM t /* two\r\n */ JOIN u ON t.a = u.a", FOLDING)
            .get(0);
    assertEquals("q.sql:4:5", query.root().all(Join.class).get(0).position().toString());
    assertEquals("t", query.root().all(Scan.class).get(0).position().text());
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          FOLD_TO_LOWER, SELECT A FROM T,         true
          FOLD_TO_LOWER, SELECT 1 FROM Mixed,     false
          FOLD_TO_LOWER, SELECT "A" FROM t,       false
          INSENSITIVE,   SELECT "A" FROM T,       true
          INSENSITIVE,   SELECT имя FROM MIXED,   true
          SENSITIVE,     SELECT Имя FROM Mixed,   true
          SENSITIVE,     SELECT A FROM t,         false
          """)
  void eachDialectHasItsRuleOfCase(Dialect.Casing casing, String sql, boolean binds) {
    if (binds) {
      assertEquals(1, bind(sql, new Dialect(Dialect.Product.DUCKDB, casing)).size());
    } else {
      assertTrue(
          assertThrows(
                  InputException.class,
                  () -> bind(sql, new Dialect(Dialect.Product.DUCKDB, casing)))
              .problem()
              .startsWith("unknown"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT vlaue FROM t                      | 8  | did you mean value?
          SELECT a FROM tt                         | 15 | unknown table 'tt'
          SELECT a FROM t, u                       | 8  | several columns are called 'a'
          SELECT a FROM t WHERE                    | 22 | syntax error
          SELECT `a` FROM t                        | 8  | double quotes
          SELECT b, count(*) FROM t                | 8  | neither in GROUP BY
          SELEC a FROM t                           | 1  | did you mean SELECT?
          SELECT 'a FROM t                         | 8  | this quote is never closed
          SELECT a FROM t /* open                  | 17 | this comment is never closed
          SELECT a FROM t PASTE JOIN u             | 17 | does not model PASTE JOIN
          SELECT a FROM 'tt.parquet'               | 15 | unknown table 'tt.parquet'
          CREATE TABLE x (a int) USING csv         | 1  | plansim import ddl
          """)
  void aFaultIsNamedAndLocated(String sql, int column, String part) {
    InputException fault = assertThrows(InputException.class, () -> bind(sql, FOLDING));
    assertTrue(fault.problem().contains(part), fault.problem());
    assertEquals(column, fault.position().column());
  }

  @Test
  void inputPastALimitIsRefused() {
    StringBuilder doubling = new StringBuilder("WITH w0 AS (SELECT a FROM t)");
    for (int level = 1; level <= 40; level++) {
      doubling.append(
          ", w%d AS (SELECT a FROM w%d UNION ALL SELECT a FROM w%<d)".formatted(level, level - 1));
    }
    for (String sql :
        List.of(
            doubling + " SELECT a FROM w40",
            "SELECT " + "(".repeat(5000) + "a" + ")".repeat(5000) + " FROM t",
            "SELECT a" + " + 1".repeat(20_000) + " FROM t")) {
      assertTrue(
          assertThrows(InputException.class, () -> bind(sql, FOLDING))
              .problem()
              .contains("plansim's limit"));
    }
  }

  @Test
  void tablesAreListedWithoutViewsAndWithQueries() {
    Source script =
        Source.of(
            "q.sql",
            "CREATE VIEW v AS SELECT 1 FROM one; WITH w AS (SELECT 1 FROM two) SELECT 1 FROM w, v,"
                + " one");
    assertEquals(List.of("one", "two"), SqlFrontEnd.tablesIn(StatementText.split(script), FOLDING));
  }

  @Test
  void anyShuffleOfWordsGivesATreeOrALocatedError() {
    List<List<String>> scripts =
        trees().stream().map(entry -> List.of(entry.get(1).split(" |(?=[(),])|(?<=\\()"))).toList();
    Random random = new Random(1);
    int bound = 0;
    for (int round = 0; round < 400; round++) {
      List<String> words = new ArrayList<>(scripts.get(random.nextInt(scripts.size())));
      List<String> donor = scripts.get(random.nextInt(scripts.size()));
      int at = random.nextInt(words.size());
      int from = random.nextInt(donor.size());
      words.subList(at, Math.min(words.size(), at + random.nextInt(3))).clear();
      words.addAll(at, donor.subList(from, Math.min(donor.size(), from + random.nextInt(6))));
      String sql = String.join(" ", words);
      bound += assertDoesNotThrow(() -> binds(sql), sql) ? 1 : 0;
    }
    assertTrue(bound > 20, bound + " were bound");
  }

  private static boolean binds(String sql) {
    try {
      return !bind(sql, FOLDING).isEmpty();
    } catch (InputException fault) {
      assertNotNull(fault.position(), fault::problem);
      return false;
    }
  }
}
