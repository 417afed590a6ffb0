package io.plansim;

import io.plansim.internal.cost.Schedule;
import io.plansim.internal.cost.Work;

/**
 * What a plan, or one step, moves and holds. The two times are a model, on the profile in use.
 *
 * @param readBytes read from tables and from earlier steps
 * @param shuffledBytes repartitioned between jobs
 * @param broadcastBytes delivered whole to jobs, summed over those jobs
 * @param writtenBytes output, spills included
 * @param jobs jobs, tasks or streams
 * @param jobMemoryBytes the most that one job holds
 * @param slotSeconds the time of all jobs together
 * @param wallSeconds the time from start to end
 */
public record Cost(
    long readBytes,
    long shuffledBytes,
    long broadcastBytes,
    long writtenBytes,
    long jobs,
    long jobMemoryBytes,
    double slotSeconds,
    double wallSeconds) {
  static Cost of(Schedule schedule) {
    return of(schedule.total(), schedule.slotSeconds(), schedule.wallSeconds());
  }

  static Cost of(Work work, double slotSeconds, double wallSeconds) {
    return new Cost(
        work.readBytes(),
        work.shuffledBytes(),
        work.broadcastBytes(),
        work.writtenBytes(),
        work.jobs(),
        work.jobMemoryBytes(),
        slotSeconds,
        wallSeconds);
  }
}
