package io.plansim.internal.cost;

import static io.plansim.internal.number.Saturating.add;

import io.plansim.internal.number.Saturating;

/**
 * What one step really moves and holds, as opposed to what its engine believes.
 *
 * @param readBytes read from tables and from earlier steps' outputs
 * @param shuffledBytes repartitioned between jobs
 * @param broadcastBytes delivered whole to jobs, summed over those jobs
 * @param writtenBytes output, spills included
 * @param pairs of rows that a join without a key has to try
 * @param jobs jobs, tasks or streams, over all phases of the step
 * @param jobMemoryBytes the most that one job holds
 * @param slots the most jobs of this step that may run at once; 0 for no cap
 * @param receivers the most jobs that get a part of the shuffle; 0 if all may
 * @param topKeyShare the share of the shuffled rows with the most frequent key; 0 if unknown
 */
public record Work(
    long readBytes,
    long shuffledBytes,
    long broadcastBytes,
    long writtenBytes,
    long pairs,
    long jobs,
    long jobMemoryBytes,
    long slots,
    long receivers,
    double topKeyShare) {
  /** The start of a chain such as {@code Work.NONE.reading(n).inJobs(4)}. */
  public static final Work NONE = new Work(0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

  public Work reading(long bytes) {
    return plus(new Work(bytes, 0, 0, 0, 0, 0, 0, 0, 0, 0));
  }

  public Work shuffling(long bytes) {
    return plus(new Work(0, bytes, 0, 0, 0, 0, 0, 0, 0, 0));
  }

  public Work broadcasting(long bytes) {
    return plus(new Work(0, 0, bytes, 0, 0, 0, 0, 0, 0, 0));
  }

  public Work writing(long bytes) {
    return plus(new Work(0, 0, 0, bytes, 0, 0, 0, 0, 0, 0));
  }

  /** Each row of one side meets each row of the other. */
  public Work pairing(long leftRows, long rightRows) {
    return plus(new Work(0, 0, 0, 0, Saturating.multiply(leftRows, rightRows), 0, 0, 0, 0, 0));
  }

  public Work inJobs(long count) {
    return plus(new Work(0, 0, 0, 0, 0, count, 0, 0, 0, 0));
  }

  public Work holding(long bytesPerJob) {
    return plus(new Work(0, 0, 0, 0, 0, 0, bytesPerJob, 0, 0, 0));
  }

  public Work onSlots(long most) {
    return plus(new Work(0, 0, 0, 0, 0, 0, 0, most, 0, 0));
  }

  /** A shuffle keeps no more jobs busy than it has partitions, or its key has values. */
  public Work toReceivers(long most) {
    return plus(new Work(0, 0, 0, 0, 0, 0, 0, 0, most, 0));
  }

  public Work withTopKeyShare(double share) {
    return plus(new Work(0, 0, 0, 0, 0, 0, 0, 0, 0, share));
  }

  /** Bytes, pairs and jobs add up; of the rest the larger stands. */
  public Work plus(Work other) {
    return new Work(
        add(readBytes, other.readBytes),
        add(shuffledBytes, other.shuffledBytes),
        add(broadcastBytes, other.broadcastBytes),
        add(writtenBytes, other.writtenBytes),
        add(pairs, other.pairs),
        add(jobs, other.jobs),
        Math.max(jobMemoryBytes, other.jobMemoryBytes),
        Math.max(slots, other.slots),
        Math.max(receivers, other.receivers),
        Math.max(topKeyShare, other.topKeyShare));
  }
}
