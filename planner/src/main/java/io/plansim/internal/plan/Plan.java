package io.plansim.internal.plan;

import io.plansim.internal.cost.Work;
import io.plansim.internal.input.Warning;
import io.plansim.internal.settings.Setting;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An explained plan.
 *
 * @param facts values are {@code String}, {@code Long}, {@code Double}, {@code Boolean} or lists of
 *     those
 * @param certainty for each fact, the weakest label of the decisions behind it
 * @param strategyFacts the names of those facts that are strategies
 * @param overall decisions that belong to no single step, such as the join order
 * @param parallelSteps the most steps that the engine runs at once; 0 for no cap
 * @param consulted the settings that some rule read while deciding
 */
public record Plan(
    String engine,
    String version,
    Map<String, Object> facts,
    Map<String, Certainty> certainty,
    List<String> strategyFacts,
    List<Step> steps,
    List<Decision> overall,
    @Nullable Refusal refusal,
    List<Warning> warnings,
    long parallelSteps,
    List<Setting> consulted) {

  /** Every decision: the overall ones, then those of each step. */
  public List<Decision> decisions() {
    return Stream.concat(
            overall.stream(), steps.stream().flatMap(step -> step.decisions().stream()))
        .toList();
  }

  public Work work() {
    return steps.stream().map(Step::work).reduce(Work.NONE, Work::plus);
  }
}
