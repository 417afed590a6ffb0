package io.plansim.internal.cost;

import java.util.List;

/**
 * The work of a plan's steps, and the order that they must keep.
 *
 * @param steps each after the steps that it needs
 * @param parallelSteps the most steps that run at once; 0 for no cap
 */
public record PlanWork(List<StepWork> steps, long parallelSteps) {
  /**
   * One step.
   *
   * @param needs the ids of the steps that must end first: its inputs, and any that it waits for
   */
  public record StepWork(int id, List<Integer> needs, Work work) {
    public StepWork {
      needs = List.copyOf(needs);
    }
  }

  public PlanWork {
    steps = List.copyOf(steps);
  }

  /** Bytes and jobs summed over the steps, and the most memory that any job holds. */
  public Work total() {
    Work total = Work.NONE;
    for (StepWork step : steps) {
      total = total.plus(step.work());
    }
    return total;
  }
}
