package io.plansim.internal.bench.tajo;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Seeded choices. {@link Random}'s sequence is specified, so a seed means the same on any JDK. */
final class Dice {
  private final Random random;

  Dice(long seed) {
    random = new Random(seed);
  }

  boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  /** Both ends are possible. */
  int between(int low, int high) {
    return low + random.nextInt(high - low + 1);
  }

  /** Evenly spread on a logarithmic scale. */
  long size(double low, double high) {
    return (long) (low * StrictMath.pow(high / low, random.nextDouble()));
  }

  <T> T pick(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }

  @SafeVarargs
  final <T> T oneOf(T... options) {
    return options[random.nextInt(options.length)];
  }

  <T> List<T> shuffled(List<T> items) {
    List<T> copy = new ArrayList<>(items);
    Collections.shuffle(copy, random);
    return copy;
  }
}
