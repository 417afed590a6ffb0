package io.plansim.internal.engine.yql;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.CatalogReader;
import io.plansim.internal.input.Source;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.text.Page;
import io.plansim.internal.text.PlanText;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Plans scripts against the catalog of these tests. */
final class Scripts {
  private static final Path FOLDER = Path.of("src/test/resources/yql");
  private static final Catalog CATALOG = CatalogReader.read(FOLDER.resolve("catalog.yaml"));

  record Example(String title, String sql, String claims) {}

  private Scripts() {}

  static List<Example> examples() {
    return Stream.of("joins", "optimizer", "operations", "maps", "language", "faq", "jobs")
        .flatMap(
            name -> Arrays.stream(Source.read(FOLDER.resolve(name + ".txt")).text().split("\n\n")))
        .map(paragraph -> paragraph.strip().split("\n=> ", 2))
        .map(
            parts ->
                new Example(
                    parts[0].lines().findFirst().orElseThrow(),
                    parts[0].substring(parts[0].indexOf('\n') + 1),
                    parts[1]))
        .toList();
  }

  static Query query(String sql) {
    return Query.of(new YqlEngine(), Source.of("sql", sql), CATALOG);
  }

  static String inFull(Plan plan) {
    Page page = new Page(false);
    new PlanText(page, PlanText.Depth.EVERYTHING, Map.of()).write(plan);
    return page.toString();
  }
}
