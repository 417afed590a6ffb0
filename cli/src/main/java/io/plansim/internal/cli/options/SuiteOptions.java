package io.plansim.internal.cli.options;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.CatalogReader;
import io.plansim.internal.input.Source;
import io.plansim.internal.input.Warning;
import io.plansim.internal.project.Suite;
import io.plansim.internal.scenario.Scenario;
import io.plansim.internal.scenario.ScenarioReader;
import io.plansim.internal.simulate.Engines;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say what scripts and scenarios are planned with. */
public final class SuiteOptions {
  @Option(
      names = "--engine",
      paramLabel = "NAME",
      completionCandidates = EngineNames.class,
      description = "${COMPLETION-CANDIDATES}.")
  private @Nullable String engine;

  @Option(
      names = "--catalog",
      paramLabel = "FILE",
      description =
          "Table statistics, in JSON or YAML; in place of a scenario's or a project's own.")
  private @Nullable Path catalog;

  @Mixin private final Overrides overrides = new Overrides();

  private final Set<String> takenParameters = ConcurrentHashMap.newKeySet();

  /** Null unless the flag names one. */
  public @Nullable Catalog catalog() {
    return catalog == null ? null : CatalogReader.read(catalog);
  }

  /**
   * With null for the tables, each scenario keeps its own. Pass each that is read through {@link
   * #sized}.
   */
  public Suite.Options over(@Nullable Catalog tables, Function<Path, Source> files) {
    ScenarioReader reader = new ScenarioReader(files);
    return new Suite.Options(
        tables == null ? reader : reader.over(tables),
        Optional.ofNullable(engine).map(Engines::named),
        overrides::withInputs);
  }

  public Scenario sized(Scenario scenario) {
    return sized(scenario, name -> false);
  }

  /** For one of many. It need not read an estimated table that is scaled. */
  public Scenario sized(Scenario scenario, Suite suite) {
    return sized(scenario, suite::isWritten);
  }

  private Scenario sized(Scenario scenario, Predicate<String> estimated) {
    takenParameters.addAll(scenario.query().parameters().keySet());
    return scenario.withQuery(overrides.sized(scenario.query(), estimated));
  }

  /** Of the scenarios read so far. */
  public List<Warning> warnings() {
    return overrides.untaken(new TreeSet<>(takenParameters));
  }
}
