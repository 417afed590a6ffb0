package io.plansim.internal.engine;

import io.plansim.internal.cost.ClusterProfile;
import io.plansim.internal.cost.Scheduler;
import io.plansim.internal.cost.TotalCost;
import io.plansim.internal.plan.Step;
import java.util.ArrayList;
import java.util.List;

/** The steps that one run drafts, be it to explain them or only for their cost. */
final class StepGraph {
  private static final int ENTERED = -1;

  private final List<StepDraft> drafted = new ArrayList<>();
  private final List<StepDraft> ordered = new ArrayList<>();
  private final Scheduler scheduler = new Scheduler();
  long parallelSteps;

  StepGraph cleared() {
    drafted.clear();
    ordered.clear();
    parallelSteps = 0;
    return this;
  }

  StepDraft add(StepDraft step) {
    drafted.add(step);
    return step;
  }

  List<Step> finish() {
    order();
    return ordered.stream().map(StepDraft::finish).toList();
  }

  TotalCost cost(ClusterProfile profile) {
    order();
    scheduler.clear();
    for (int place = 0; place < ordered.size(); place++) {
      StepDraft step = ordered.get(place);
      scheduler.add(step.work());
      for (int at = 0; at < step.needCount(); at++) {
        scheduler.needs(step.need(at).id - 1);
      }
    }
    return scheduler.run(parallelSteps, profile);
  }

  /** In the order drafted, except that each comes after all that it needs. */
  private void order() {
    for (int at = 0; at < drafted.size(); at++) {
      number(drafted.get(at));
    }
  }

  private void number(StepDraft step) {
    if (step.id == 0) {
      step.id = ENTERED;
      for (int at = 0; at < step.needCount(); at++) {
        number(step.need(at));
      }
      ordered.add(step);
      step.id = ordered.size();
    }
  }
}
