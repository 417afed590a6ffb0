package io.plansim.internal.cost;

import static io.plansim.internal.number.Saturating.add;

/**
 * What one step really moves and holds, as opposed to what its engine believes.
 *
 * @param readBytes read from tables and from earlier steps' outputs
 * @param shuffledBytes repartitioned between jobs
 * @param broadcastBytes delivered whole to jobs, summed over those jobs
 * @param writtenBytes output, spills included
 * @param jobs jobs, tasks or streams, over all phases of the step
 * @param jobMemoryBytes the most that one job holds
 * @param slots the most jobs of this step that may run at once; 0 for no cap
 * @param topKeyShare the share of the shuffled rows with the most frequent key; 0 if unknown
 */
public record Work(
    long readBytes,
    long shuffledBytes,
    long broadcastBytes,
    long writtenBytes,
    long jobs,
    long jobMemoryBytes,
    long slots,
    double topKeyShare) {

  /** The start of a chain such as {@code Work.NONE.reading(n).inJobs(4)}. */
  public static final Work NONE = new Work(0, 0, 0, 0, 0, 0, 0, 0);

  public Work reading(long bytes) {
    return plus(new Work(bytes, 0, 0, 0, 0, 0, 0, 0));
  }

  public Work shuffling(long bytes) {
    return plus(new Work(0, bytes, 0, 0, 0, 0, 0, 0));
  }

  public Work broadcasting(long bytes) {
    return plus(new Work(0, 0, bytes, 0, 0, 0, 0, 0));
  }

  public Work writing(long bytes) {
    return plus(new Work(0, 0, 0, bytes, 0, 0, 0, 0));
  }

  public Work inJobs(long count) {
    return plus(new Work(0, 0, 0, 0, count, 0, 0, 0));
  }

  public Work holding(long bytesPerJob) {
    return plus(new Work(0, 0, 0, 0, 0, bytesPerJob, 0, 0));
  }

  public Work onSlots(long most) {
    return plus(new Work(0, 0, 0, 0, 0, 0, most, 0));
  }

  public Work withTopKeyShare(double share) {
    return plus(new Work(0, 0, 0, 0, 0, 0, 0, share));
  }

  /** Bytes and jobs add up; of memory, slots and share the larger stands. */
  public Work plus(Work other) {
    return new Work(
        add(readBytes, other.readBytes),
        add(shuffledBytes, other.shuffledBytes),
        add(broadcastBytes, other.broadcastBytes),
        add(writtenBytes, other.writtenBytes),
        add(jobs, other.jobs),
        Math.max(jobMemoryBytes, other.jobMemoryBytes),
        Math.max(slots, other.slots),
        Math.max(topKeyShare, other.topKeyShare));
  }
}
