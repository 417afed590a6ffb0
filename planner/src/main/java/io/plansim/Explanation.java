package io.plansim;

import io.plansim.internal.json.ForecastJson;
import io.plansim.internal.json.Json;
import io.plansim.internal.plan.Decision;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.plan.Refusal;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.text.PlanText;
import io.plansim.internal.whatif.Forecast;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The plan that an engine will choose, with its reasons. Immutable. */
public final class Explanation {
  private final Simulation simulation;
  private final Plan plan;

  Explanation(Simulation simulation) {
    this.simulation = simulation;
    this.plan = simulation.explain();
  }

  /**
   * The plan's decisions as a flat map; each engine's page defines the names.
   *
   * @return values of type String, Long, Double or Boolean, or lists of those
   */
  public Map<String, Object> facts() {
    return plan.facts();
  }

  /**
   * Each choice of strategy, as a snapshot holds them.
   *
   * @return the choice by the decision's name, in execution order
   */
  public Map<String, String> strategies() {
    Map<String, String> choices = new LinkedHashMap<>();
    for (Decision decision : plan.decisions()) {
      if (decision.kind().isStrategy()) {
        choices.put(decision.key(), decision.choice());
      }
    }
    return Collections.unmodifiableMap(choices);
  }

  /**
   * The jobs, tasks or streams of the plan.
   *
   * @return their sum over all steps
   */
  public long jobs() {
    return plan.work().jobs();
  }

  /**
   * Why the engine would reject the query.
   *
   * @return the code, such as {@code non-equi-join}; empty if it would run
   */
  public Optional<String> error() {
    return Optional.ofNullable(plan.refusal()).map(Refusal::code);
  }

  /**
   * What plansim ignored, assumed or does not model.
   *
   * @return one message for each
   */
  public List<String> warnings() {
    return plan.warnings().stream().map(Object::toString).toList();
  }

  /**
   * The explanation for people. Its wording may change between releases.
   *
   * @return the steps with their reasons, and the warnings
   */
  public String text() {
    return PlanText.render(plan);
  }

  /**
   * The explanation for programs.
   *
   * @return what {@code plansim explain --format json} prints
   */
  public String json() {
    return Json.pretty(ForecastJson.of(Forecast.of(simulation)));
  }

  @Override
  public String toString() {
    return text();
  }
}
