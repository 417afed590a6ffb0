package io.plansim.internal.cost;

import static io.plansim.internal.number.Units.MIB;

import io.plansim.internal.number.Units;
import java.util.Arrays;

/**
 * The machines that a plan is timed on: how many jobs run at once, and how fast one job is.
 * Immutable. The two built-in profiles are round guesses, good for comparing plans; {@link
 * Calibration} fits one to a real system.
 */
public final class ClusterProfile {
  /** A share of a batch cluster, where starting an operation or a job takes seconds. */
  public static final ClusterProfile CLUSTER =
      new ClusterProfile("cluster", 1000, 4 * Units.GIB, new double[Coefficient.values().length])
          .with(Coefficient.QUERY_START, 2)
          .with(Coefficient.STEP_START, 10)
          .with(Coefficient.JOB_START, 2)
          .with(Coefficient.READ, 1.0 / (50 * MIB))
          .with(Coefficient.SHUFFLE, 1.0 / (10 * MIB))
          .with(Coefficient.BROADCAST, 1.0 / (40 * MIB))
          .with(Coefficient.WRITE, 1.0 / (25 * MIB))
          .with(Coefficient.PAIR, 1.0 / 10_000_000);

  /** One machine, whose jobs are threads and whose shuffles stay in memory. */
  public static final ClusterProfile MACHINE =
      new ClusterProfile("machine", 8, Long.MAX_VALUE, new double[Coefficient.values().length])
          .with(Coefficient.QUERY_START, 0.005)
          .with(Coefficient.STEP_START, 0.001)
          .with(Coefficient.JOB_START, 0.0001)
          .with(Coefficient.READ, 1.0 / (800 * MIB))
          .with(Coefficient.SHUFFLE, 1.0 / (200 * MIB))
          .with(Coefficient.BROADCAST, 1.0 / (400 * MIB))
          .with(Coefficient.WRITE, 1.0 / (500 * MIB))
          .with(Coefficient.PAIR, 1.0 / 200_000_000);

  private final String name;
  private final long slots;
  private final long slotMemoryBytes;
  private final double[] secondsPerUnit;

  private ClusterProfile(String name, long slots, long slotMemoryBytes, double[] secondsPerUnit) {
    this.name = name;
    this.slots = slots;
    this.slotMemoryBytes = slotMemoryBytes;
    this.secondsPerUnit = secondsPerUnit;
  }

  public String name() {
    return name;
  }

  /** The jobs that run at once, over all steps. */
  public long slots() {
    return slots;
  }

  /** The memory that comes with a slot. A job that holds more takes the place of several. */
  public long slotMemoryBytes() {
    return slotMemoryBytes;
  }

  /** The seconds that one unit takes: one start, or one byte on one slot. It may be 0. */
  public double seconds(Coefficient coefficient) {
    return secondsPerUnit[index(coefficient)];
  }

  public ClusterProfile named(String newName) {
    return new ClusterProfile(newName, slots, slotMemoryBytes, secondsPerUnit);
  }

  public ClusterProfile withSlots(long count) {
    if (count < 1) {
      throw new IllegalArgumentException("a profile needs a slot");
    }
    return new ClusterProfile(name, count, slotMemoryBytes, secondsPerUnit);
  }

  public ClusterProfile withSlotMemory(long bytes) {
    return new ClusterProfile(name, slots, bytes, secondsPerUnit);
  }

  public ClusterProfile with(Coefficient coefficient, double seconds) {
    if (!Double.isFinite(seconds) || seconds < 0) {
      throw new IllegalArgumentException(coefficient + " cannot be " + seconds);
    }
    double[] changed = secondsPerUnit.clone();
    changed[index(coefficient)] = seconds;
    return new ClusterProfile(name, slots, slotMemoryBytes, changed);
  }

  @Override
  public String toString() {
    return name + ": " + slots + " slots, " + Arrays.toString(secondsPerUnit);
  }

  @SuppressWarnings("EnumOrdinal") // The array never leaves this class.
  private static int index(Coefficient coefficient) {
    return coefficient.ordinal();
  }
}
