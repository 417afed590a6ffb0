package io.plansim.internal.cost;

import java.util.List;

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
    return new Scheduler(plan, profile).run();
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
