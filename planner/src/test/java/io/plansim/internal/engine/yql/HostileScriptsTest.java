package io.plansim.internal.engine.yql;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.internal.input.InputException;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Scripts far past real use get a plan or a refusal that names the limit. */
class HostileScriptsTest {
  static Stream<String> pastALimit() {
    return Stream.of(
        "$a0 = SELECT k, v FROM big;\n"
            + each(
                40,
                "\n",
                n ->
                    "$a%2$s = SELECT * FROM $a%1$s UNION ALL SELECT * FROM $a%1$s;"
                        .formatted(n, n + 1))
            + "SELECT * FROM $a40;",
        "$a0 = 'x';\n"
            + each(40, "\n", n -> "$a%2$s = $a%1$s || $a%1$s;".formatted(n, n + 1))
            + "SELECT k FROM $a40;",
        "$f0 = ($x) -> ($x + 1);\n"
            + each(40, "\n", n -> "$f%2$s = ($x) -> ($f%1$s($x) + $f%1$s($x));".formatted(n, n + 1))
            + "SELECT $f40(k) FROM big;",
        "SELECT " + "(".repeat(50_000) + "1" + ")".repeat(50_000),
        "SELECT k FROM " + "(SELECT k FROM ".repeat(5000) + "big" + ")".repeat(5000),
        "SELECT " + "k + ".repeat(50_000) + "1 FROM big",
        "SELECT t0.k FROM big AS t0 "
            + each(1500, " ", n -> "JOIN tiny AS t%1$s ON t0.k = t%1$s.k".formatted(n + 1)),
        "DEFINE ACTION $a($n) AS EVALUATE FOR $i IN ListFromRange(0, 9999) DO BEGIN SELECT 1; END"
            + " DO; END DEFINE;\n"
            + "EVALUATE FOR $n IN ListFromRange(0, 9999) DO $a($n);",
        "$a0 = SELECT k, v FROM big;\n"
            + each(
                5000,
                "\n",
                n -> "$a%2$s = SELECT k, MAX(v) AS v FROM $a%1$s GROUP BY k;".formatted(n, n + 1))
            + "SELECT * FROM $a5000;");
  }

  @ParameterizedTest(name = "script {index}")
  @MethodSource
  void pastALimit(String sql) {
    String message =
        assertThrows(InputException.class, () -> Scripts.query(sql).explain()).getMessage();
    assertTrue(message.contains("plansim's limit"), message);
  }

  @Test
  void justWithinTheLimitsItPlans() {
    String joins =
        "SELECT t0.k FROM big AS t0 "
            + each(1000, " ", n -> "JOIN tiny AS t%1$s ON t0.k = t%1$s.k".formatted(n + 1));
    assertEquals(
        Collections.nCopies(1000, "map"), Scripts.query(joins).explain().facts().get("joins"));
    String groups =
        "$a0 = SELECT k, v FROM big;\n"
            + each(
                190,
                "\n",
                n -> "$a%2$s = SELECT k, MAX(v) AS v FROM $a%1$s GROUP BY k;".formatted(n, n + 1))
            + "SELECT * FROM $a190;";
    assertEquals(
        Collections.nCopies(190, "combine-mapreduce"),
        Scripts.query(groups).explain().facts().get("aggregates"));
  }

  @Test
  void aResultThatIsJoinedToItselfAgainAndAgainIsPlannedOnce() {
    String sql =
        "$a0 = SELECT k, v FROM big;\n"
            + each(
                40,
                "\n",
                n ->
                    "$a%2$s = SELECT x.k AS k FROM $a%1$s AS x JOIN $a%1$s AS y ON x.k = y.k;"
                        .formatted(n, n + 1))
            + "SELECT * FROM $a40;";
    assertEquals(40, ((List<?>) Scripts.query(sql).explain().facts().get("joins")).size());
  }

  /** All inputs share one key, so every subset of them is connected. */
  @ParameterizedTest
  @CsvSource({"12, its own cost", "17, pass its bound"})
  void theOptimizerStopsAtTheEnginesBound(int inputs, String said) {
    String sql =
        "PRAGMA CostBasedOptimizer = 'native'; SELECT t0.k FROM big AS t0 "
            + each(inputs - 1, " ", n -> "JOIN small AS t%1$s ON t0.k = t%1$s.k".formatted(n + 1));
    String text = Scripts.inFull(Scripts.query(sql).explain()).replaceAll("\\s+", " ");
    assertTrue(text.contains(said), text);
  }

  @Test
  void anyMangledScriptGivesAPlanOrALocatedError() {
    Random random = new Random(9);
    List<String[]> scripts =
        Scripts.examples().stream().map(example -> example.sql().split("\\b", -1)).toList();
    int planned = 0;
    for (int round = 0; round < Integer.getInteger("plansim.rounds", 3000); round++) {
      String[] words = scripts.get(random.nextInt(scripts.size())).clone();
      String[] donor = scripts.get(random.nextInt(scripts.size()));
      words[random.nextInt(words.length)] = donor[random.nextInt(donor.length)];
      String sql = String.join("", words);
      try {
        Scripts.query(sql).explain();
        planned++;
      } catch (InputException e) {
        assertTrue(e.getMessage().startsWith("sql:"), sql + "\n" + e.getMessage());
      } catch (RuntimeException e) {
        throw new AssertionError(sql, e);
      }
    }
    assertTrue(planned > 100, "too few scripts got past the parser");
  }

  private static String each(int count, String separator, IntFunction<String> text) {
    return IntStream.range(0, count).mapToObj(text).collect(Collectors.joining(separator));
  }
}
