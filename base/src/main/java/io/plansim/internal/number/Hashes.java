package io.plansim.internal.number;

/** Running hashes that are the same on every run. */
public final class Hashes {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private Hashes() {}

  public static long mix(long hash, long more) {
    // A rotation would keep differences, so that two hashes could cancel when they are combined.
    long mixed = (hash + more) * GOLDEN_RATIO;
    return mixed ^ (mixed >>> 29);
  }
}
