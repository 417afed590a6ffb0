package io.plansim.internal.whatif;

import io.plansim.internal.engine.VersionStep;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.simulate.Query;
import java.util.ArrayList;
import java.util.List;

/**
 * A rule or default that differs between two versions of an engine, and changes a query's plan.
 *
 * @param rule the engine's own name for it
 */
public record VersionCause(String rule, String description) {
  /**
   * Goes from one version to the other a difference at a time, under the later query's settings and
   * sizes, and keeps each difference at which a strategy changes.
   */
  public static List<VersionCause> between(Query before, Query after) {
    List<VersionStep> steps = before.engine().stepsTo(after.engine());
    if (steps.isEmpty()) {
      return List.of();
    }
    Plan start = after.withEngine(before.engine()).explain();
    if (PlanDiff.of(start, after.explain()).headlines().isEmpty()) {
      return List.of();
    }
    // A difference that brings back an earlier plan cancels those since then.
    List<Plan> plans = new ArrayList<>(List.of(start));
    List<VersionCause> causes = new ArrayList<>();
    for (VersionStep step : steps) {
      Plan plan = after.withEngine(step.engine()).explain();
      int same = 0;
      while (same < plans.size() && !PlanDiff.of(plans.get(same), plan).headlines().isEmpty()) {
        same++;
      }
      if (same == plans.size()) {
        plans.add(plan);
        causes.add(new VersionCause(step.name(), step.description()));
      } else {
        plans.subList(same + 1, plans.size()).clear();
        causes.subList(same, causes.size()).clear();
      }
    }
    return List.copyOf(causes);
  }

  public String text() {
    return rule + ": " + description;
  }
}
