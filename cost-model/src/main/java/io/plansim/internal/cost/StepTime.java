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
        seconds(Coefficient.SHUFFLE, work, profile)
            + seconds(Coefficient.WRITE, work, profile)
            + seconds(Coefficient.PAIR, work, profile);
    double evenShare = 1.0 / (double) jobs;
    double topShare = work.shuffledBytes() == 0 ? evenShare : busiestShare(work, jobs);
    double slotsPerJob =
        Math.max(1, (double) work.jobMemoryBytes() / (double) profile.slotMemoryBytes());
    long room = Math.max(1, (long) ((double) profile.slots() / slotsPerJob));
    double waves =
        (double) Saturating.ceilDiv(jobs, work.slots() == 0 ? room : Math.min(work.slots(), room));
    double jobSeconds = perJobSeconds + perKeySeconds;
    double slowestJob = perJobSeconds * evenShare + perKeySeconds * topShare;
    return new StepTime(
        jobSeconds * slotsPerJob,
        Math.max(waves * jobSeconds * evenShare, slowestJob),
        Math.round((double) work.shuffledBytes() * topShare));
  }

  /** The share of a shuffle that its busiest receiver gets. */
  private static double busiestShare(Work work, long jobs) {
    long receivers = work.receivers() == 0 ? jobs : Math.min(jobs, work.receivers());
    return Math.max(1.0 / (double) receivers, Math.min(1, work.topKeyShare()));
  }

  private static double seconds(Coefficient coefficient, Work work, ClusterProfile profile) {
    return coefficient.unitsIn(work) * profile.seconds(coefficient);
  }
}
