package io.plansim.internal.engine;

import io.plansim.internal.number.Hashes;

/**
 * A running hash of the outcomes of comparisons. Two points with equal traces took the same way
 * through the rules. A search in the sizing stage keeps its own, and hands it to {@link
 * Reasons#traced}.
 */
public final class Trace {

  private Trace() {}

  public static long add(long trace, long outcome) {
    return Hashes.mix(trace, outcome + 1);
  }

  public static long add(long trace, boolean outcome) {
    return add(trace, outcome ? 1 : 0);
  }
}
