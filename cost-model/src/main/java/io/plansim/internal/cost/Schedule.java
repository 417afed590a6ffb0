package io.plansim.internal.cost;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The cost of a plan on a profile. The quantities in {@code total} are the result; every time is a
 * model, and must be shown as one.
 *
 * @param steps in the order of the plan
 * @param total bytes and jobs summed over the steps, and the most memory that any job holds
 */
public record Schedule(List<StepCost> steps, Work total, double slotSeconds, double wallSeconds) {
  public Schedule {
    steps = List.copyOf(steps);
  }

  /** Takes time in proportion to the steps and the edges between them. */
  public static Schedule of(PlanWork plan, ClusterProfile profile) {
    Scheduler scheduler = new Scheduler();
    Map<Integer, Integer> placeById = new HashMap<>();
    for (PlanWork.StepWork step : plan.steps()) {
      scheduler.add(step.work());
      for (int need : step.needs()) {
        Integer needed = placeById.get(need);
        if (needed == null) {
          throw new IllegalArgumentException(
              "step " + step.id() + " comes before its input " + need);
        }
        scheduler.needs(needed);
      }
      placeById.put(step.id(), placeById.size());
    }
    TotalCost cost = scheduler.run(plan.parallelSteps(), profile);
    List<StepCost> steps = new ArrayList<>();
    plan.steps().forEach(step -> steps.add(scheduler.costAt(steps.size(), step.id())));
    return new Schedule(steps, cost.work(), cost.slotSeconds(), cost.wallSeconds());
  }

  public TotalCost totalCost() {
    return new TotalCost(total, slotSeconds, wallSeconds);
  }

  /** The steps in which one key's partition is several times the others. */
  public List<StepCost> stragglers() {
    return steps.stream().filter(StepCost::straggles).toList();
  }

  /** Whether some shuffle's key has no {@code topShare}, so that a straggler would go unseen. */
  public boolean assumesEvenKeys() {
    return steps.stream().anyMatch(StepCost::assumesEvenKeys);
  }
}
