package io.plansim.internal.bench.speed;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** What a benchmark measured: for each round, one value for each of its items. */
final class Samples {
  private final double[][] rounds;

  Samples(double[] inOrder, int items) {
    rounds = new double[inOrder.length / items][];
    Arrays.setAll(rounds, round -> Arrays.copyOfRange(inOrder, round * items, (round + 1) * items));
  }

  Figure of(int item) {
    return median(List.of(item));
  }

  /** The median over all items. */
  Figure median() {
    return median(IntStream.range(0, rounds[0].length).boxed().toList());
  }

  Figure median(List<Integer> items) {
    return Figure.of(
        Arrays.stream(rounds)
            .mapToDouble(
                round -> Figure.median(items.stream().mapToDouble(item -> round[item]).toArray()))
            .toArray());
  }
}
