package io.plansim.internal.cost;

/**
 * One step on a profile. The times are a model, in seconds from the start of the query.
 *
 * @param slotSeconds the time of all its jobs together
 * @param largestPartitionBytes the most of its shuffle that one job gets; 0 if it has no shuffle
 */
public record StepCost(
    int id,
    Work work,
    double slotSeconds,
    double startSeconds,
    double endSeconds,
    long largestPartitionBytes) {

  /** A partition this many times the even share holds up its step enough to warn of. */
  private static final double STRAGGLER_SKEW = 3;

  public double seconds() {
    return endSeconds - startSeconds;
  }

  /** The largest partition as a multiple of an even one; 1 with even keys or no shuffle. */
  public double skew() {
    return work.shuffledBytes() == 0 ? 1 : Math.max(1, work.topKeyShare() * (double) work.jobs());
  }

  public boolean straggles() {
    return skew() >= STRAGGLER_SKEW;
  }

  /** Whether it shuffles between jobs on a key whose {@code topShare} the catalog lacks. */
  public boolean assumesEvenKeys() {
    return work.shuffledBytes() > 0 && work.jobs() > 1 && work.topKeyShare() == 0;
  }
}
