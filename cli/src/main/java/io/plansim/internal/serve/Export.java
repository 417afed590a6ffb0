package io.plansim.internal.serve;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.document.DocumentWriter;
import io.plansim.internal.engine.Fact;
import io.plansim.internal.input.Source;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.scenario.ScenarioReader;
import io.plansim.internal.scenario.ScenarioWriter;
import io.plansim.internal.settings.Origin;
import io.plansim.internal.settings.Settings;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.simulate.Simulation;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The workbench's state as a scenario that needs no other file, and expects today's strategies. */
final class Export {
  private Export() {}

  static String yaml(Query query) {
    Simulation simulation = Simulation.of(query);
    Plan plan = simulation.explain();
    // A query that is rejected while it is prepared lists no tables.
    List<Table> tables =
        simulation.tables().isEmpty() ? query.sizes().catalog().tables() : simulation.tables();
    Map<String, Object> document = ScenarioWriter.document(query, tables);
    Map<String, Object> expected = new LinkedHashMap<>(plan.facts());
    expected
        .keySet()
        .removeIf(fact -> !plan.strategyFacts().contains(fact) && !fact.equals(Fact.ERROR.name()));
    document.put("expect", expected);
    String text = DocumentWriter.yaml(document);
    return cautions(query, text) + text;
  }

  /** A slider overrides the script, which a scenario's settings do not. */
  private static String cautions(Query query, String exported) {
    Settings settings =
        Simulation.of(
                new ScenarioReader(file -> Source.of(file.toString(), exported))
                    .read(Path.of("exported.yaml"))
                    .query())
            .settings();
    return query.assignments().stream()
        .filter(assignment -> assignment.origin().equals(Origin.WHAT_IF))
        .map(assignment -> settings.value(query.engine().settings().meantBy(assignment.name())))
        .filter(value -> value.origin().layer() == Origin.Layer.SCRIPT)
        .map(
            value ->
                "# The script overrides "
                    + value.setting()
                    + " ("
                    + value.origin()
                    + "). Remove that to get the workbench's plan.\n")
        .collect(Collectors.joining());
  }
}
