package io.plansim.internal.scenario;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.plansim.internal.engine.Probe;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.text.PlanText;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class RecordedCasesTest {
  @TestFactory
  Stream<DynamicTest> everyCaseAgrees() {
    ScenarioReader reader = new ScenarioReader();
    return ScenarioFiles.under(
            List.of(Path.of("cases")), file -> file.toString().endsWith(".jsonl"))
        .stream()
        .flatMap(file -> Case.readAll(file, reader).stream())
        .map(recorded -> dynamicTest(recorded.id(), () -> agrees(recorded)));
  }

  private static void agrees(Case recorded) {
    Simulation simulation = Simulation.of(recorded.query());
    Plan plan = simulation.explain();
    Map<String, Object> expected = new HashMap<>(Map.of("error", "none"));
    expected.putAll(recorded.expect());
    expected.forEach(
        (fact, value) ->
            assertTrue(
                FactValues.same(value, FactValues.of(plan, fact)),
                () ->
                    recorded.id()
                        + ": "
                        + fact
                        + " should be "
                        + value
                        + " in "
                        + plan.facts()
                        + "\n"
                        + PlanText.render(plan)));

    Probe silent = simulation.newProbe();
    silent.run(simulation.sized());
    assertEquals(
        plan.facts(),
        silent.facts(),
        recorded.id() + ": a silent run must decide as an explaining one does");
    SilentCostTest.assertSameCost(
        simulation, simulation.newProbe().want(List.of()), plan, recorded.id());
  }
}
