package io.plansim.internal.cost;

import io.plansim.internal.number.Saturating;

/**
 * The time of one step's jobs.
 *
 * @param slotSeconds of all the jobs together
 * @param aloneSeconds from the first job's start to the last one's end, with no other step running
 */
record StepTime(double slotSeconds, double aloneSeconds, long largestPartitionBytes) {
  static StepTime of(Work work, ClusterProfile profile) {
    long jobs = Math.max(1, work.jobs());
    double perJobSeconds =
        seconds(Coefficient.JOB_START, work, profile)
            + seconds(Coefficient.READ, work, profile)
            + seconds(Coefficient.BROADCAST, work, profile);
    // What a job writes after a shuffle follows what the shuffle gave it.
    double perKeySeconds =
        seconds(Coefficient.SHUFFLE, work, profile) + seconds(Coefficient.WRITE, work, profile);
    double evenShare = 1.0 / (double) jobs;
    double topShare =
        work.shuffledBytes() == 0
            ? evenShare
            : Math.max(evenShare, Math.min(1, work.topKeyShare()));

    long slots = work.slots() == 0 ? profile.slots() : Math.min(work.slots(), profile.slots());
    double waves = (double) Saturating.ceilDiv(jobs, slots);
    double slotSeconds = perJobSeconds + perKeySeconds;
    double slowestJob = perJobSeconds * evenShare + perKeySeconds * topShare;
    return new StepTime(
        slotSeconds,
        Math.max(waves * slotSeconds * evenShare, slowestJob),
        Math.round((double) work.shuffledBytes() * topShare));
  }

  private static double seconds(Coefficient coefficient, Work work, ClusterProfile profile) {
    return coefficient.unitsIn(work) * profile.seconds(coefficient);
  }
}
