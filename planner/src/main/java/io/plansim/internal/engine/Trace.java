package io.plansim.internal.engine;

/**
 * A running hash of the outcomes of comparisons. Two points with equal traces took the same way
 * through the rules. A search in the sizing stage keeps its own, and hands it to {@link
 * Reasons#traced}.
 */
public final class Trace {
  private static final long ODD_MULTIPLIER = 0x9E3779B97F4A7C15L;

  private Trace() {}

  public static long add(long trace, long outcome) {
    // A rotation would keep differences, so that two hashes could cancel when they are combined.
    long mixed = (trace + outcome + 1) * ODD_MULTIPLIER;
    return mixed ^ (mixed >>> 29);
  }

  public static long add(long trace, boolean outcome) {
    return add(trace, outcome ? 1 : 0);
  }
}
