package io.plansim.internal.cli.options;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.CatalogReader;
import io.plansim.internal.engine.Engine;
import io.plansim.internal.engine.Libraries;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import io.plansim.internal.scenario.Scenario;
import io.plansim.internal.scenario.ScenarioFiles;
import io.plansim.internal.scenario.ScenarioReader;
import io.plansim.internal.simulate.Engines;
import io.plansim.internal.simulate.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The input of a command that plans: a script with its engine and catalog, or scenarios. */
public final class PlanOptions {
  private final Terminal terminal;
  // Kept, because standard input can be read only once.
  private @Nullable Source script;

  @Parameters(
      index = "0",
      paramLabel = "INPUT",
      description = "A .sql file (- for standard input), or a scenario .yaml.")
  private Path input;

  @Option(
      names = "--engine",
      paramLabel = "NAME",
      completionCandidates = EngineNames.class,
      description = "${COMPLETION-CANDIDATES}.")
  private @Nullable String engine;

  @Option(
      names = "--catalog",
      paramLabel = "FILE",
      description = "Table statistics, in JSON or YAML.")
  private @Nullable Path catalog;

  @Mixin private final Overrides overrides = new Overrides();

  public PlanOptions(Terminal terminal) {
    this.terminal = terminal;
  }

  public Path input() {
    return input;
  }

  /** Whether the input is a directory of scenarios. */
  public boolean isWorkload() {
    return Files.isDirectory(input);
  }

  /** The one query that the input names, under all flags. */
  public Query query() {
    if (!isWorkload() && !ScenarioFiles.isYaml(input) && catalog == null) {
      engine();
      throw new InputException("a script needs --catalog FILE, the statistics of its tables");
    }
    return queryOver(catalog);
  }

  /** The same over another catalog. With null, a scenario keeps its own and a script has none. */
  public Query queryOver(@Nullable Path tables) {
    if (isWorkload()) {
      throw new InputException(input + " is a directory; name one scenario or script in it");
    }
    if (ScenarioFiles.isYaml(input)) {
      return underFlags(reader(tables).read(input)).query();
    }
    if (script == null) {
      script = readScript();
    }
    return overrides.applyTo(
        Query.of(engine(), script, tables == null ? Catalog.EMPTY : CatalogReader.read(tables))
            .withLibraries(Libraries.NONE.beside(input)));
  }

  /** Every scenario of the directory, in the order of their paths, under all flags. */
  public List<Scenario> workload() {
    return workloadOver(catalog);
  }

  /** The same over another catalog. With null, each scenario keeps its own. */
  public List<Scenario> workloadOver(@Nullable Path tables) {
    ScenarioReader reader = reader(tables);
    List<Scenario> found =
        ScenarioFiles.under(List.of(input)).stream()
            .flatMap(file -> reader.readIfScenario(file).stream())
            .map(this::underFlags)
            .toList();
    if (found.isEmpty()) {
      throw new InputException(
          input + ": no scenario found; a scenario is a .yaml file that names an engine");
    }
    return found;
  }

  public static ScenarioReader reader(@Nullable Path tables) {
    return tables == null ? new ScenarioReader() : new ScenarioReader().over(tables);
  }

  private Scenario underFlags(Scenario scenario) {
    Query query = scenario.query();
    if (engine != null && !engine().name().equals(query.engine().name())) {
      throw new InputException(
          scenario.file() + " is for " + query.engine().name() + ", but --engine says " + engine);
    }
    return scenario.withQuery(overrides.applyTo(query));
  }

  private Engine engine() {
    if (engine == null) {
      throw new InputException(
          "a script needs --engine, one of " + String.join(", ", Engines.names()));
    }
    return Engines.named(engine);
  }

  private Source readScript() {
    try {
      return input.toString().equals("-")
          ? Source.read("stdin", terminal.in())
          : Source.read(input);
    } catch (IOException e) {
      throw new InputException("cannot read standard input: " + e.getMessage(), e);
    }
  }
}
