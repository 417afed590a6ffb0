package io.plansim.internal.bench.speed;

import io.plansim.internal.bench.speed.Stopwatch.Lap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.ToDoubleFunction;

/**
 * The same work on several inputs, such as queries. It takes them in turn, so that the compiler
 * cannot fit the code to any one of them.
 */
final class Race {
  private final List<LongSupplier> inputs;
  private final double millisEach;
  private final List<List<Lap>> rounds = new ArrayList<>();

  Race(List<LongSupplier> inputs, double millisEach) {
    this.inputs = inputs;
    this.millisEach = millisEach;
  }

  /** A round that does not count. */
  void warmUp() {
    inputs.forEach(work -> Stopwatch.time(work, millisEach));
  }

  void runRound() {
    rounds.add(inputs.stream().map(work -> Stopwatch.time(work, millisEach)).toList());
  }

  /** The median over the inputs, in each round. */
  double[] micros() {
    return medians(Lap::micros);
  }

  /** The same over some of the inputs, by their places. */
  double[] micros(List<Integer> places) {
    return rounds.stream()
        .mapToDouble(
            laps ->
                Figure.median(places.stream().mapToDouble(at -> laps.get(at).micros()).toArray()))
        .toArray();
  }

  double bytes() {
    return Figure.median(medians(Lap::bytes));
  }

  private double[] medians(ToDoubleFunction<Lap> figure) {
    return rounds.stream()
        .mapToDouble(laps -> Figure.median(laps.stream().mapToDouble(figure).toArray()))
        .toArray();
  }
}
