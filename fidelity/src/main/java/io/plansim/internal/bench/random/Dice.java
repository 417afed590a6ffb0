package io.plansim.internal.bench.random;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Seeded choices. {@link Random}'s sequence is specified, so a seed means the same on any JDK. */
public final class Dice {
  private final Random random;

  public Dice(long seed) {
    random = new Random(seed);
  }

  public boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  /** Both ends are possible. */
  public int between(int low, int high) {
    return low + random.nextInt(high - low + 1);
  }

  /** Evenly spread on a logarithmic scale. */
  public long size(double low, double high) {
    return (long) (low * StrictMath.pow(high / low, random.nextDouble()));
  }

  public <T> T pick(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }

  @SafeVarargs
  public final <T> T oneOf(T... options) {
    return options[random.nextInt(options.length)];
  }

  public <T> List<T> shuffled(List<T> items) {
    List<T> copy = new ArrayList<>(items);
    Collections.shuffle(copy, random);
    return copy;
  }
}
