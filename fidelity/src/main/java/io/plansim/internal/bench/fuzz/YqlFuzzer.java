package io.plansim.internal.bench.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.CatalogReader;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import io.plansim.internal.simulate.Engines;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.text.PlanText;
import java.nio.file.Path;

/** YQL scripts, from the text to the explanation. Run it from the root of the project. */
public final class YqlFuzzer {
  private static final Catalog CATALOG =
      CatalogReader.read(
          Path.of(
              System.getProperty(
                  "plansim.catalog", "planner/src/test/resources/yql/catalog.yaml")));

  private YqlFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) {
    try {
      Source script = Source.of("sql", new String(data, UTF_8));
      PlanText.render(Query.of(Engines.named("yql"), script, CATALOG).explain());
    } catch (InputException refusal) {
      if (!String.valueOf(refusal.getMessage()).startsWith("sql")) {
        throw new IllegalStateException("an error with no place", refusal);
      }
    }
  }
}
