package io.plansim.internal.cli.options;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import io.plansim.internal.project.Suite;
import io.plansim.internal.scenario.Scenario;
import io.plansim.internal.simulate.Query;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The input of a command that plans: a script, a scenario, or a directory of them. */
public final class PlanOptions {
  private final Terminal terminal;

  // Kept, because standard input and a pipe can be read only once.
  private @Nullable Source script;

  @Parameters(
      index = "0",
      paramLabel = "INPUT",
      description = "A .sql file (- for standard input), a scenario .yaml, or a directory.")
  private Path input;

  @Mixin private final SuiteOptions options = new SuiteOptions();

  /** The scenarios of a directory by their names, and why each script that is left out is. */
  public record Loaded(Map<String, Scenario> scenarios, Map<String, InputException> unreadable) {
    public Map<String, Query> queries() {
      Map<String, Query> queries = new LinkedHashMap<>();
      scenarios.forEach((name, scenario) -> queries.put(name, scenario.query()));
      return queries;
    }
  }

  public PlanOptions(Terminal terminal) {
    this.terminal = terminal;
  }

  public Path input() {
    return input;
  }

  /** Whether the input is a directory, or a project's file. */
  public boolean isWorkload() {
    return Suite.isMany(input);
  }

  /** The one query that the input names, under all flags. */
  public Query query() {
    return queryOver(options.catalog());
  }

  /** The same over another catalog. With null, a scenario or a project keeps its own. */
  public Query queryOver(@Nullable Catalog tables) {
    if (isWorkload()) {
      throw new InputException(
          input + " is a directory or a project; name one scenario or script in it");
    }
    Query query = options.sized(suite(tables).one(input)).query();
    terminal.warn(options.warnings());
    return query;
  }

  /** Every scenario of the directory, in the order of their paths, under all flags. */
  public Loaded workload() {
    return workloadOver(options.catalog());
  }

  /** The same over another catalog. With null, each keeps its own. */
  public Loaded workloadOver(@Nullable Catalog tables) {
    Suite suite = suite(tables);
    Map<String, InputException> unreadable = new LinkedHashMap<>();
    Map<String, Scenario> found = suite.scenarios(unreadable::put);
    if (found.isEmpty()) {
      throw unreadable.values().stream()
          .findFirst()
          .orElseGet(() -> new InputException(input + ": " + suite.whyEmpty()));
    }
    found.replaceAll((name, scenario) -> options.sized(scenario, suite));
    terminal.warn(options.warnings());
    return new Loaded(found, unreadable);
  }

  /** Where the input's project keeps its catalog, which need not exist yet. */
  public Optional<Path> projectCatalog() {
    return suite(Catalog.EMPTY).catalogFile();
  }

  private Suite suite(@Nullable Catalog tables) {
    return Suite.of(
        List.of(input),
        options.over(tables, file -> file.equals(input) ? inputText() : Source.read(file)));
  }

  private synchronized Source inputText() {
    if (script == null) {
      script =
          input.toString().equals("-") ? Source.ofStandardInput(terminal.in()) : Source.read(input);
    }
    return script;
  }
}
