package io.plansim.internal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.document.DocumentWriter;
import io.plansim.internal.scenario.ScenarioReader;
import io.plansim.internal.scenario.ScenarioWriter;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.simulate.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How a YQL script finds, and what it takes from, the libraries that it imports. */
class YqlLibrariesTest {
  private static final String COMMON =
      """
      $is_bot = ($agent) -> { RETURN String::Contains(String::AsciiToLower($agent), "bot") };
      $hidden = 1;
      DEFINE SUBQUERY $hits($from, $to) AS
        SELECT user_id, TableName() AS dt FROM RANGE(`//logs/hits`, $from, $to)
        WHERE NOT $is_bot(agent);
      END DEFINE;
      EXPORT $is_bot, $hits;
      """;
  private static final String SCRIPT =
      """
      PRAGMA Library("common.sql");
      IMPORT common SYMBOLS $hits AS $visits;
      SELECT * FROM $visits("2025-11-01", "2025-11-03");
      """;

  @TempDir Path folder;

  @BeforeEach
  void writeCatalog() throws IOException {
    write(
        "c.yaml",
        """
        tables:
          - name: //logs/hits/*
            series: {from: 2025-11-01, to: 2025-11-09}
            rows: 1000
            bytes: 40000
            columns: [{name: user_id, type: int64}, {name: agent, type: string}]
        """);
    write("job/q.sql", SCRIPT);
  }

  @Test
  void tablesListsWhatALibraryBesideTheScriptReads() throws IOException {
    write("job/common.sql", COMMON);
    Outcome listed = Outcome.of("tables", at("job/q.sql"), "--engine", "yql");
    assertEquals(0, listed.status(), listed.err());
    assertTrue(listed.out().contains("//logs/hits"), listed.out());
  }

  @ParameterizedTest
  @ValueSource(strings = {"common.sql", "common.yql"})
  void aLibraryMayBeSavedOnWindows(String name) throws IOException {
    write("job/" + name, "\uFEFF" + COMMON.replace("\n", "\r\n"));
    assertReadsThreeDays(explain());
  }

  @ParameterizedTest
  @ValueSource(strings = {"common.sql", "common"})
  void theFlagBeatsTheFileBesideTheScript(String name) throws IOException {
    write("job/common.sql", "not YQL");
    write("elsewhere.txt", COMMON);
    assertReadsThreeDays(explain("--library", name + "=" + at("elsewhere.txt")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"[lib/]", "lib", "[lib, old]", "[lib/common.sql]", "{common.sql: lib/common.sql}"})
  void aScenarioNamesFilesAndFolders(String libraries) throws IOException {
    write("lib/common.sql", COMMON);
    write("old/common.sql", "not YQL");
    write(
        "s.yaml", "{engine: yql, catalog: c.yaml, query: job/q.sql, libraries: " + libraries + "}");
    assertReadsThreeDays(Outcome.of("explain", at("s.yaml"), "--format", "json"));
  }

  @Test
  void anExportedScenarioCarriesItsLibraries() throws IOException {
    write("job/common.sql", COMMON);
    write("s.yaml", "{engine: yql, catalog: c.yaml, query: job/q.sql}");
    Query query = new ScenarioReader().read(folder.resolve("s.yaml")).query();
    List<Table> tables = Simulation.of(query).tables();
    write("away/s.yaml", DocumentWriter.yaml(ScenarioWriter.document(query, tables)));
    assertReadsThreeDays(Outcome.of("explain", at("away/s.yaml"), "--format", "json"));
  }

  @Test
  void aLibraryImportsAnother() throws IOException {
    write("job/base/logs.sql", COMMON);
    write("job/common.sql", "IMPORT base.logs SYMBOLS $hits; EXPORT $hits;");
    assertReadsThreeDays(explain());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          $hit = 1; EXPORT $hit;                  | does not export $hits; did you mean $hit?
          EXPORT $hits;                           | common.sql:1:8
          IMPORT common SYMBOLS $x;               | in a circle: common, common
          SELECT 1;                               | a library only defines names
          $hits = ;                               | common.sql:1:9
          """)
  void aFaultInALibraryIsNamed(String library, String message) throws IOException {
    write("job/common.sql", library);
    assertRefused(explain(), message);
  }

  @Test
  void aMissingLibrarySaysWhereToPutIt() {
    assertRefused(
        explain(), "common.sql was not found; put it beside the script, or give --library");
  }

  @Test
  void aLambdaOfAMissingLibraryIsAnUnknownFunction() throws IOException {
    write("job/q.sql", "IMPORT common SYMBOLS $f; SELECT $f(agent) FROM `//logs/hits/2025-11-01`;");
    Outcome plan = explain();
    assertEquals(0, plan.status(), plan.err());
    assertTrue(plan.out().contains("missing-library"), plan.out());
  }

  @Test
  void anImportDoesNotLeaveTheFolder() throws IOException {
    write("common.sql", COMMON);
    write("job/q.sql", SCRIPT.replace("IMPORT common", "IMPORT `../common`"));
    assertRefused(explain(), "was not found");
  }

  private static void assertReadsThreeDays(Outcome plan) {
    assertEquals(0, plan.status(), plan.err());
    assertTrue(plan.out().contains("//logs/hits/2025-11-03"), plan.out());
    assertFalse(plan.out().contains("//logs/hits/2025-11-04"), plan.out());
  }

  private static void assertRefused(Outcome outcome, String message) {
    assertEquals(2, outcome.status(), outcome.out());
    assertTrue((outcome.err() + outcome.out()).contains(message), outcome.err() + outcome.out());
  }

  private Outcome explain(String... flags) {
    Stream<String> common =
        Stream.of(
            "explain",
            at("job/q.sql"),
            "--engine",
            "yql",
            "--catalog",
            at("c.yaml"),
            "--format",
            "json");
    return Outcome.of(Stream.concat(common, Stream.of(flags)).toArray(String[]::new));
  }

  private String at(String name) {
    return folder.resolve(name).toString();
  }

  private void write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
