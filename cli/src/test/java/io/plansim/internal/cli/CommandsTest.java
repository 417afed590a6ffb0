package io.plansim.internal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.plansim.PlanSim;
import io.plansim.internal.simulate.Engines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The contract of the command line: JSON fields, precedence, streams and exit statuses. */
class CommandsTest {
  private static final String REVENUE = "../examples/revenue.yaml";
  private static final String SHOP = "../examples/shop.yaml";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "explain, engine version facts steps decisions cost odds warnings",
    "diff --with-scale 2, changes",
    "sweep, settings",
    "headroom, decisions",
    "advise, settings facts",
    "lint, findings",
    "check, results"
  })
  void everyEngineAnswersInJson(String command, String fields) throws IOException {
    for (String engine : Engines.names()) {
      Outcome outcome =
          Outcome.of((command + " ../examples/" + engine + ".yaml --format json").split(" ", -1));
      assertEquals(0, outcome.status(), engine + ": " + outcome);
      JsonNode json = outcome.json();
      Stream.of(fields.split(" ", -1))
          .forEach(field -> assertTrue(json.has(field), engine + " lacks " + field));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          explian                                                             | did you mean explain
          explain nowhere.yaml                                                | no such file
          explain ../examples                                                 | is a directory
          explain ../examples/revenue.sql                                     | needs --engine
          explain ../examples/revenue.sql --engine yql                        | needs --catalog
          explain ../examples/revenue.sql --engine spark                      | no engine is named spark
          explain ../examples/shop.yaml                                       | is not a scenario
          explain ../examples/revenue.yaml --engine tajo                      | is for yql
          explain ../examples/revenue.yaml --set yt.MapJoinLimit              | NAME=VALUE
          explain ../examples/revenue.yaml --scale usrs=2                     | did you mean users
          explain ../examples/revenue.yaml --scale -1                         | is negative
          explain ../examples/revenue.yaml --scale 1,5                        | has a comma
          explain ../examples/revenue.yaml --pin u.rws=1                      | rows
          explain ../examples/revenue.yaml --defaults mine                    | documented
          explain ../examples/revenue.yaml --format csv                       | has no --format csv
          sweep ../examples/revenue.yaml --vary yt.MapJoinLimt                | yt.MapJoinLimit
          sweep ../examples/revenue.yaml --vary yt.MapJoinLimit=2G..1G        | runs backwards
          """)
  void badInputGetsOneMessage(String command, String cause) {
    Outcome outcome = Outcome.of(command.split(" ", -1));
    assertEquals(List.of(2, ""), List.of(outcome.status(), outcome.out()), outcome::toString);
    assertTrue(outcome.err().startsWith("error: ") && outcome.err().contains(cause), outcome::err);
    assertFalse(outcome.err().contains("\tat "), outcome::err);
  }

  @Test
  void aSyntaxErrorHasItsPlaceAndACaret() {
    Outcome outcome = script("SELECT id\nFROM users WHERE )");
    assertEquals(2, outcome.status());
    assertTrue(outcome.err().startsWith("error: stdin:2:18: "), outcome::err);
    assertTrue(
        outcome.err().endsWith("  FROM users WHERE )\n" + " ".repeat(19) + "^\n"), outcome::err);
  }

  @Test
  void aRejectionIsAResult() throws IOException {
    Outcome outcome =
        Outcome.of("explain", REVENUE, "--set", "yt.MapJoinLimt=1G", "--format", "json");
    assertEquals(1, outcome.status());
    assertEquals("unknown-setting", outcome.json().at("/facts/error").asText());
  }

  @Test
  void theScriptOverridesAFlagWhichOverridesAFile() throws IOException {
    String file =
        Files.writeString(folder.resolve("pragmas.sql"), "PRAGMA yt.MapJoinLimit = '1M';")
            .toString();
    String sql = Files.readString(Path.of("../examples/revenue.sql"));
    assertEquals("common", join(script(sql, "--settings", file)));
    assertEquals("map", join(script(sql, "--set", "yt.MapJoinLimit=4G", "--settings", file)));
    Outcome overridden =
        script("PRAGMA yt.MapJoinLimit = '1M';" + sql, "--set", "yt.MapJoinLimit=4G");
    assertEquals("common", join(overridden));
    assertEquals("overridden", overridden.json().at("/warnings/0/code").asText());
  }

  @Test
  void aFailedCommandLeavesItsOutputFileAlone() throws IOException {
    Path file = Files.writeString(folder.resolve("plan.json"), "earlier");
    assertEquals(2, script("SELECT nothing FROM users", "-o", file.toString()).status());
    assertEquals("earlier", Files.readString(file));
    assertEquals(new Outcome(0, "", ""), script("SELECT id FROM users", "-o", file.toString()));
    assertEquals(script("SELECT id FROM users").out(), Files.readString(file));
    try (Stream<Path> files = Files.list(folder)) {
      assertEquals(List.of(file), files.toList());
    }
  }

  @Test
  void aCheckThatFindsNoScenarioFails() {
    assertEquals(1, Outcome.of("check", folder.toString()).status());
  }

  @Test
  void oneBadCaseCostsTheOthersNothing() throws IOException {
    String catalog = Path.of(SHOP).toAbsolutePath().toString().replace('\\', '/');
    String line =
        "{\"id\":\"%s\",\"engine\":\"tajo\",\"catalog\":\"%s\",\"sql\":\"%s\",\"expect\":7}\n";
    Path cases =
        Files.writeString(
            folder.resolve("cases.jsonl"),
            line.formatted("bad", catalog, "SELEKT")
                + "\n"
                + line.formatted("good", catalog, "SELECT id FROM users"));
    List<String> answers = Outcome.of("facts", cases.toString()).out().lines().toList();
    assertEquals(2, answers.size());
    assertTrue(answers.get(0).startsWith("{\"id\":\"bad\",\"failure\":"), answers::toString);
    assertTrue(answers.get(1).startsWith("{\"id\":\"good\",\"facts\":{"), answers::toString);
  }

  @Test
  void aNameCannotDriveTheTerminal() {
    Outcome outcome = script("SELECT * FROM `\u001b[2Jusers`");
    assertTrue(
        outcome.err().contains("[2Jusers") && !outcome.err().contains("\u001b"), outcome::err);
  }

  @Test
  void theLibraryGivesTheSameJson() {
    assertEquals(
        Outcome.of("explain", REVENUE, "--format", "json").out(),
        PlanSim.of("yql", Path.of(SHOP)).explain(Path.of("../examples/revenue.sql")).json());
  }

  private static Outcome script(String sql, String... more) {
    Stream<String> args =
        Stream.of("explain", "-", "--engine", "yql", "--catalog", SHOP, "--format", "json");
    return Outcome.withInput(sql, Stream.concat(args, Stream.of(more)).toArray(String[]::new));
  }

  private static String join(Outcome outcome) throws IOException {
    return outcome.json().at("/facts/joins/0").asText();
  }
}
