package io.plansim.internal.cost;

import io.plansim.internal.cost.PlanWork.StepWork;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/**
 * Starts each step once the steps that it needs have ended and the cap on parallel steps allows.
 * The slots serve steps in the order that they start, so a step ends when its own jobs can have
 * run, and no sooner than the slots have worked off everything up to it.
 */
final class Scheduler {
  private final PlanWork plan;
  private final ClusterProfile profile;
  private final double[] readyAt;
  private final int[] unmetNeeds;
  private final List<List<Integer>> dependents = new ArrayList<>();
  private final PriorityQueue<Double> endsOfRunning = new PriorityQueue<>();
  private double slotsFreeAt;

  Scheduler(PlanWork plan, ClusterProfile profile) {
    this.plan = plan;
    this.profile = profile;
    this.readyAt = new double[plan.steps().size()];
    this.unmetNeeds = new int[readyAt.length];
    Arrays.fill(readyAt, profile.seconds(Coefficient.QUERY_START));
    Map<Integer, Integer> placeById = new HashMap<>();
    for (int place = 0; place < readyAt.length; place++) {
      StepWork step = plan.steps().get(place);
      for (int need : step.needs()) {
        Integer needed = placeById.get(need);
        if (needed == null) {
          throw new IllegalArgumentException(
              "step " + step.id() + " comes before its input " + need);
        }
        dependents.get(needed).add(place);
        unmetNeeds[place]++;
      }
      placeById.put(step.id(), place);
      dependents.add(new ArrayList<>());
    }
  }

  Schedule run() {
    PriorityQueue<Integer> ready =
        new PriorityQueue<>(
            Comparator.<Integer>comparingDouble(place -> readyAt[place])
                .thenComparingInt(place -> place));
    for (int place = 0; place < readyAt.length; place++) {
      if (unmetNeeds[place] == 0) {
        ready.add(place);
      }
    }
    StepCost[] costs = new StepCost[readyAt.length];
    double slotSeconds = 0;
    double wallSeconds = profile.seconds(Coefficient.QUERY_START);
    while (!ready.isEmpty()) {
      int place = ready.remove();
      StepCost cost = start(plan.steps().get(place), readyAt[place]);
      costs[place] = cost;
      slotSeconds += cost.slotSeconds();
      wallSeconds = Math.max(wallSeconds, cost.endSeconds());
      for (int dependent : dependents.get(place)) {
        readyAt[dependent] = Math.max(readyAt[dependent], cost.endSeconds());
        if (--unmetNeeds[dependent] == 0) {
          ready.add(dependent);
        }
      }
    }
    return new Schedule(List.of(costs), plan.total(), slotSeconds, wallSeconds);
  }

  private StepCost start(StepWork step, double ready) {
    Work work = step.work();
    if (work.equals(Work.NONE)) {
      return new StepCost(step.id(), work, 0, ready, ready, 0);
    }
    boolean capIsReached = plan.parallelSteps() > 0 && endsOfRunning.size() >= plan.parallelSteps();
    double start = capIsReached ? Math.max(ready, endsOfRunning.remove()) : ready;
    double jobsStart = start + profile.seconds(Coefficient.STEP_START);
    StepTime time = StepTime.of(work, profile);
    slotsFreeAt = Math.max(slotsFreeAt, jobsStart) + time.slotSeconds() / (double) profile.slots();
    double end = Math.max(jobsStart + time.aloneSeconds(), slotsFreeAt);
    endsOfRunning.add(end);
    return new StepCost(
        step.id(), work, time.slotSeconds(), start, end, time.largestPartitionBytes());
  }
}
