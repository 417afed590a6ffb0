package io.plansim.internal.cost;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Starts each step once the steps that it needs have ended and the cap on parallel steps allows.
 * The slots serve steps in the order that they start, so a step ends when its own jobs can have
 * run, and no sooner than the slots have worked off everything up to it. One thread may reuse it
 * from plan to plan.
 */
public final class Scheduler {
  private static final int NO_EDGE = -1;

  private static final class Entry {
    Work work = Work.NONE;
    int unmetNeeds;
    int firstEdge;
    double start;
    double end;
    double slotSeconds;
    long largestPartitionBytes;
  }

  private final List<Entry> steps = new ArrayList<>();
  private final TimeQueue ready = new TimeQueue();
  private final TimeQueue running = new TimeQueue();

  /** The edges from a step to those that need it form a linked list in these two. */
  private int[] dependents = new int[16];

  private int[] nextEdges = new int[16];
  private int stepCount;
  private int edgeCount;
  private double slotsFreeAt;

  public void clear() {
    stepCount = 0;
    edgeCount = 0;
  }

  /** Adds a step at the next place, counting from 0. */
  public void add(Work work) {
    if (stepCount == steps.size()) {
      steps.add(new Entry());
    }
    Entry step = steps.get(stepCount++);
    step.work = work;
    step.unmetNeeds = 0;
    step.firstEdge = NO_EDGE;
  }

  /** The step added last waits for the one at an earlier place. */
  public void needs(int place) {
    if (edgeCount == dependents.length) {
      dependents = Arrays.copyOf(dependents, 2 * edgeCount);
      nextEdges = Arrays.copyOf(nextEdges, 2 * edgeCount);
    }
    Entry needed = steps.get(place);
    dependents[edgeCount] = stepCount - 1;
    nextEdges[edgeCount] = needed.firstEdge;
    needed.firstEdge = edgeCount++;
    steps.get(stepCount - 1).unmetNeeds++;
  }

  /** Times the steps, of which at most {@code parallelSteps} run at once; 0 for no cap. */
  public TotalCost run(long parallelSteps, ClusterProfile profile) {
    double wallSeconds = profile.seconds(Coefficient.QUERY_START);
    double slotSeconds = 0;
    Work total = Work.NONE;
    slotsFreeAt = 0;
    running.clear();
    for (int place = 0; place < stepCount; place++) {
      total = total.plus(steps.get(place).work);
      steps.get(place).start = wallSeconds;
      if (steps.get(place).unmetNeeds == 0) {
        ready.add(wallSeconds, place);
      }
    }
    while (ready.size() > 0) {
      Entry step = steps.get(ready.removeFirst());
      time(step, parallelSteps < stepCount ? parallelSteps : 0, profile);
      slotSeconds += step.slotSeconds;
      wallSeconds = Math.max(wallSeconds, step.end);
      release(step);
    }
    return new TotalCost(total, slotSeconds, wallSeconds);
  }

  /** One step of the last run. */
  StepCost costAt(int place, int id) {
    Entry step = steps.get(place);
    return new StepCost(
        id, step.work, step.slotSeconds, step.start, step.end, step.largestPartitionBytes);
  }

  private void time(Entry step, long cap, ClusterProfile profile) {
    if (step.work.equals(Work.NONE)) {
      step.end = step.start;
      step.slotSeconds = 0;
      step.largestPartitionBytes = 0;
      return;
    }
    if (cap > 0 && running.size() >= cap) {
      step.start = Math.max(step.start, running.firstTime());
      running.removeFirst();
    }
    double jobsStart = step.start + profile.seconds(Coefficient.STEP_START);
    StepTime time = StepTime.of(step.work, profile);
    slotsFreeAt = Math.max(slotsFreeAt, jobsStart) + time.slotSeconds() / (double) profile.slots();
    step.end = Math.max(jobsStart + time.aloneSeconds(), slotsFreeAt);
    step.slotSeconds = time.slotSeconds();
    step.largestPartitionBytes = time.largestPartitionBytes();
    if (cap > 0) {
      running.add(step.end, 0);
    }
  }

  private void release(Entry ended) {
    for (int edge = ended.firstEdge; edge != NO_EDGE; edge = nextEdges[edge]) {
      Entry dependent = steps.get(dependents[edge]);
      dependent.start = Math.max(dependent.start, ended.end);
      if (--dependent.unmetNeeds == 0) {
        ready.add(dependent.start, dependents[edge]);
      }
    }
  }
}
