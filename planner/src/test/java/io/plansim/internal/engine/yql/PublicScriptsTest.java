package io.plansim.internal.engine.yql;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.CatalogReader;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.input.Source;
import io.plansim.internal.settings.Assignment;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.whatif.lint.Lint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Other people's scripts, which may not be copied here. Without their folder this is skipped. */
class PublicScriptsTest {
  private static final Path FOLDER = Path.of("../../shared/workloads/yql");
  private static final String TWIN = "//home/bronze_stage/bronze_t";

  @Test
  void allPlanButTheOneThatMustBeRejected() throws IOException {
    assumeTrue(Files.isDirectory(FOLDER), "the public YQL scripts are not at hand");
    List<String> rejected = new ArrayList<>();
    List<Assignment> tuned =
        new YqlEngine().readSettings(Source.read(FOLDER.resolve("tpcds/pragmas.sql")));
    for (String line : Files.readAllLines(FOLDER.resolve("index.csv"))) {
      String[] cells = line.split(",", -1);
      if (cells[1].endsWith(".json")) {
        Catalog catalog = withTwins(CatalogReader.read(FOLDER.resolve(cells[1])));
        Query query = Query.of(new YqlEngine(), Source.read(FOLDER.resolve(cells[0])), catalog);
        Query other =
            cells[0].startsWith("tpcds")
                ? query.with(tuned)
                : query.withSizes(query.sizes().scaled(1000));
        if (query.explain().refusal() != null || other.explain().refusal() != null) {
          rejected.add(cells[0]);
        }
      }
    }
    assertEquals(List.of("suites/insert-use_anon_table_before_commit_fail.sql"), rejected);
  }

  @Test
  void theBenchmarksOwnPragmasPassAStrictLint() {
    assumeTrue(Files.isDirectory(FOLDER), "the public YQL scripts are not at hand");
    String script =
        Source.read(FOLDER.resolve("tpcds/pragmas.sql")).text()
            + Source.read(FOLDER.resolve("tpcds/q03.sql")).text();
    Catalog catalog = CatalogReader.read(FOLDER.resolve("catalogs/tpcds-sf1.json"));
    Lint lint = Lint.of(Query.of(new YqlEngine(), Source.of("q03", script), catalog));
    assertEquals(
        List.of(),
        lint.findings().stream().filter(note -> note.severity() != Lint.Severity.NOTE).toList());
  }

  /** Two scripts read tables that their catalog lacks, with the columns of one that it has. */
  private static Catalog withTwins(Catalog catalog) {
    List<Table> tables = new ArrayList<>(catalog.tables());
    for (Table table : catalog.tables()) {
      if (table.name().equals(TWIN + 0)) {
        tables.add(
            Table.builder(TWIN + 1, table.rows(), table.bytes()).columns(table.columns()).build());
        tables.add(
            Table.builder(TWIN + 2, table.rows(), table.bytes()).columns(table.columns()).build());
      }
    }
    return Catalog.of(tables);
  }
}
