package io.plansim.internal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.internal.catalog.CatalogReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From a script to a catalog, with a stand-in for the {@code yt} client. */
@DisabledOnOs(OS.WINDOWS)
class YtStatisticsTest {
  @TempDir Path folder;

  private Path table(String path, String rowsAndColumns) throws IOException {
    Path file = folder.resolve(path);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, rowsAndColumns);
  }

  private String at(String file) {
    return folder.resolve(file).toString();
  }

  /** Runs the script that {@code tables} writes, and then the import. */
  private Outcome collect(String engine, String sql) throws Exception {
    Outcome written =
        Outcome.withInput(
            sql, "tables", "-", "--engine", engine, "--format", "sh", "-o", at("fetch.sh"));
    assertEquals(0, written.status(), written::err);
    ProcessBuilder shell =
        new ProcessBuilder("sh", "fetch.sh")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile());
    Path standIn = Path.of("src/test/resources/yt").toAbsolutePath();
    shell.environment().merge("PATH", standIn.toString(), (old, first) -> first + ":" + old);
    assertEquals(0, shell.start().waitFor());
    Outcome imported = Outcome.of("import", "yt", at("statistics.yt"), "-o", at("c.yaml"));
    assertEquals(0, imported.status(), imported::err);
    return imported;
  }

  private List<String> rowsByTable() {
    return CatalogReader.read(folder.resolve("c.yaml")).tables().stream()
        .map(table -> table.qualifiedName() + "=" + table.rows())
        .toList();
  }

  @Test
  void columnarStatisticsShowThatAWideTableFitsAMapJoin() throws Exception {
    table("default/home/events", "1000000000 id 8 url 90");
    table("default/home/users", "5000000 id 8 city 10 bio 3981");
    String sql =
        "SELECT u.city, e.id FROM `//home/events` AS e JOIN `home/users` AS u ON e.id = u.id;";
    assertFalse(collect("yql", sql).err().contains("warning"));
    Outcome plan =
        Outcome.withInput(
            sql, "explain", "-", "--engine", "yql", "--catalog", at("c.yaml"), "--format", "json");
    assertEquals("[\"map\"]", plan.json().at("/facts/joins").toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          yql  | SELECT * FROM RANGE(`//logs`, '10', '12')
          yql  | SELECT * FROM RANGE(`logs/`, '10', '11'); SELECT * FROM RANGE(`//logs`, '11', '12')
          yql  | SELECT * FROM LIKE(`//logs`, '1%')
          chyt | SELECT * FROM concatYtTablesRange('//logs', '10', '12')
          """)
  void onlyTheTablesOfARangeAreFetchedAndLinksAreFollowed(String engine, String sql)
      throws Exception {
    for (String day : List.of("09", "10", "12", "30")) {
      table("default/logs/" + day, Integer.parseInt(day) + " id 8");
    }
    table("default/logs/10a/below", "1 id 8");
    Files.createSymbolicLink(
        folder.resolve("default/logs/11"), table("default/archive/old", "11 id 8"));
    collect(engine, sql);
    assertEquals(List.of("//logs/10=10", "//logs/11=11", "//logs/12=12"), rowsByTable());
    assertEquals(
        List.of(
            "list default //logs",
            "get default //logs/10",
            "get default //logs/10a",
            "get default //logs/11",
            "get default //logs/12"),
        Files.readAllLines(folder.resolve("calls")).stream()
            .filter(call -> !call.contains("columnar"))
            .toList());
    assertFalse(
        CatalogReader.read(folder.resolve("c.yaml")).tables().get(1).column(0).bytesAssumed());
  }

  @Test
  void aRangeWithASuffixReadsATableInEachDirectory() throws Exception {
    table("default/logs/1/clicks", "1 id 8");
    table("default/logs/1/views", "2 id 8");
    collect("yql", "SELECT * FROM RANGE(`//logs`, '', '', 'clicks')");
    assertEquals(List.of("//logs/1/clicks=1"), rowsByTable());
  }

  @Test
  void onePathOnTwoClustersStaysTwoTables() throws Exception {
    String sql = "USE east; SELECT * FROM `t` AS a JOIN west.`//t` AS b USING (id);";
    table("east/t", "5 id 8");
    table("west/t", "7 id 8");
    collect("yql", sql);
    table("east/t", "50 id 8");
    collect("yql", sql);
    assertEquals(List.of("east://t=50", "west://t=7"), rowsByTable());

    String attributes =
        "{path=\"//t\"; row_count=70; data_weight=1; schema=[{name=id; type=string}]}";
    Outcome unplaced = Outcome.withInput(attributes, "import", "yt", "-", "-o", at("c.yaml"));
    assertTrue(unplaced.err().contains("say with --cluster"), unplaced::err);
    Outcome.withInput(attributes, "import", "yt", "-", "--cluster", "west", "-o", at("c.yaml"));
    assertEquals(List.of("east://t=50", "west://t=70"), rowsByTable());
  }

  @Test
  void whatCannotBeFetchedIsNamed() throws Exception {
    table("default/t", "1 id 8");
    String warnings =
        collect(
                "yql",
                "SELECT * FROM `//gone`; SELECT * FROM `//t`; SELECT * FROM RANGE(`//none`);")
            .err();
    assertTrue(
        warnings.contains("no table for //gone") && warnings.contains("no table for //none"),
        warnings);
    assertEquals(List.of("//t=1"), rowsByTable());
  }

  @Test
  void oddNamesStayText() throws Exception {
    table("default/it's $(id)/\"a\" b@c", "1 id 8");
    collect("yql", "SELECT * FROM RANGE(`//it's $(id)`)");
    assertEquals(List.of("//it's $(id)/\"a\" b\\@c=1"), rowsByTable());
  }
}
