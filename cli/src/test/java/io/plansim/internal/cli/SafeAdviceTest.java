package io.plansim.internal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Advice that once would have broken a job. */
class SafeAdviceTest {
  private static final Repository CASES = new Repository(Path.of("src/test/resources/pipelines"));

  private static String on(String folder, String script) {
    return " @/" + folder + "/" + script + " --engine yql --catalog @/" + folder + "/c.yaml";
  }

  @ParameterizedTest
  @CsvSource({
    "compact-distinct, q.sql, CompactForDistinct",
    "guard-rails, push.sql, UserSlots",
    "many-tables, q.sql, MaxInputTables"
  })
  void unaskedItTouchesNoGuardAndNothingUndocumented(String folder, String script, String setting) {
    String advice = CASES.expect(0, "advise" + on(folder, script), "Today:").out();
    assertFalse(advice.contains(setting), advice);
  }

  @Test
  void aShuffleToThreeReducersIsSlow() throws IOException {
    JsonNode cost =
        CASES
            .expect(
                0,
                "diff"
                    + on("compact-distinct", "q.sql")
                    + " --with yt.CompactForDistinct=true --format json")
            .json()
            .get("cost");
    assertTrue(
        cost.at("/after/wallSeconds").asDouble() > 10 * cost.at("/before/wallSeconds").asDouble(),
        cost::toString);
  }

  @Test
  void oneWhoNamesAPlanGetsTheUndocumentedWayWithACaution() throws IOException {
    String wanted =
        CASES
            .expect(
                0,
                "explain"
                    + on("compact-distinct", "q.sql")
                    + " --set yt.CompactForDistinct=true --format json")
            .json()
            .at("/facts/aggregates/0")
            .asText();
    CASES.expect(
        0,
        "advise" + on("compact-distinct", "q.sql") + " --want aggregates=" + wanted,
        "caution yt.CompactForDistinct is undocumented");
  }

  @Test
  void aGoalKeepsToTheMemoryCap() throws IOException {
    String line = "advise" + on("guard-rails", "q.sql") + " --want join=map";
    CASES.expect(
        0, line, "only yt.MapJoinLimit=320G would do", "over the memory cap", "instead sort");
    assertEquals(0, CASES.run(line + " --format json").json().get("proposals").size());
    CASES.expect(
        0,
        line + " --max-memory 400G",
        "PRAGMA yt.MapJoinLimit = '320G';",
        "caution a job would hold");
  }

  @Test
  void aGoalOutOfReachGetsItsReason() {
    CASES.expect(
        0,
        "advise" + on("guard-rails", "mem.sql") + " --want memory<=2G",
        "yt.DefaultMemoryLimit 4G (line 1) stands in the way");
    CASES.expect(
        0,
        "advise" + on("guard-rails", "q.sql") + " --want read<=1G",
        "because the nearest that any setting comes is");
  }

  @Test
  void whatSpendsMoreSlotTimeIsCalledFaster() throws IOException {
    JsonNode first =
        CASES
            .run("advise" + on("many-tables", "q.sql") + " --format json")
            .json()
            .at("/proposals/0");
    assertTrue(
        first.at("/cost/after/slotSeconds").asDouble()
            > first.at("/cost/before/slotSeconds").asDouble());
    assertEquals("faster", first.get("effect").asText());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
    yql        | jobs<=20         | PRAGMA yt.DataSizePerJob = '256M'; | SELECT k, COUNT(*) FROM fact GROUP BY k;
    yql        | join=common      | PRAGMA yt.MapJoinLimit = '500G';   | SELECT w, v FROM big AS b LEFT JOIN fact AS f ON b.k = f.k;
    clickhouse | joins!=hash      | SET join_algorithm = 'hash';       | SELECT w, v FROM big AS b LEFT JOIN fact AS f ON b.k = f.k;
    """)
  void pastedAsItSaysItWorks(
      String engine, String want, String own, String query, @TempDir Path folder)
      throws IOException {
    Repository repository =
        new Repository(folder)
            .with("c.yaml", CASES.read("guard-rails/c.yaml"))
            .with("q.sql", own + "\n" + own + "\n" + query);
    String input = " @/q.sql --catalog @/c.yaml --format json --engine " + engine;
    JsonNode proposals =
        repository.expect(0, "advise" + input + " --want " + want).json().get("proposals");
    assertFalse(proposals.isEmpty());
    for (JsonNode proposal : proposals) {
      StringBuilder script = new StringBuilder();
      proposal.get("lines").forEach(line -> script.append(line.asText()).append('\n'));
      boolean takeOut = proposal.get("paste").toString().contains("on line 1 and line 2");
      repository.with("q.sql", script + (takeOut ? "" : own + "\n") + query);
      assertEquals(
          proposal.get("facts"),
          repository.expect(0, "explain" + input).json().get("facts"),
          proposal.get("paste")::toString);
    }
  }

  @Test
  void aGoalThatTheModelCannotJudgeIsRefused() {
    assertTrue(
        Outcome.of("advise", "../examples/chyt.yaml", "--want", "no-spill")
            .err()
            .contains("cannot judge no-spill"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"yql", "clickhouse", "chyt", "worker"})
  void aCrossJoinPaysForItsPairs(String engine, @TempDir Path folder) throws IOException {
    String table = engine.equals("chyt") ? "//t" : "t";
    String name = engine.equals("chyt") ? "`//t`" : "t";
    Repository repository =
        new Repository(folder)
            .with(
                "c.yaml",
                "tables: [{name: T, rows: 1M, bytes: 8M, columns: [{name: k, type: int64}]}]"
                    .replace("T", table))
            .with(
                "q.sql",
                "SELECT COUNT(*) FROM %s AS a CROSS JOIN (SELECT k FROM %s) AS b WHERE a.k + b.k < 5;"
                    .formatted(name, name));
    JsonNode cost =
        repository
            .expect(0, "explain @/q.sql --catalog @/c.yaml --format json --engine " + engine)
            .json()
            .get("cost");
    assertTrue(cost.get("slotSeconds").asDouble() >= 5000, cost::toString);
  }
}
