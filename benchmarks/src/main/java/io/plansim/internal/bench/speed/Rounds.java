package io.plansim.internal.bench.speed;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs a benchmark that moves on to its next item, such as a query, at each JMH iteration. One
 * forked JVM thus serves all items, and its compiler cannot fit the code to any one of them.
 */
final class Rounds {
  /** Each for one call of the benchmark. */
  record Measured(Samples micros, Samples bytes) {}

  private final ChainedOptionsBuilder options = new OptionsBuilder();
  private final int items;
  private int warmUp = 3;
  private int measured = 5;
  private int millisEach = 60;

  Rounds(Class<?> benchmark, String method, int items) {
    this.items = items;
    options.include(benchmark.getName() + "." + method + "$").forks(1).mode(Mode.AverageTime);
    options.timeUnit(TimeUnit.MICROSECONDS).addProfiler(GCProfiler.class);
    options
        .jvmArgs("-Xms512m", "-Xmx512m", "-XX:+UseSerialGC")
        .shouldFailOnError(true)
        .verbosity(VerboseMode.SILENT);
  }

  Rounds engine(String name) {
    options.param("engine", name);
    return this;
  }

  Rounds rounds(int toWarmUp, int toMeasure, int millisForEachItem) {
    warmUp = toWarmUp;
    measured = toMeasure;
    millisEach = millisForEachItem;
    return this;
  }

  Measured run() throws RunnerException {
    TimeValue time = TimeValue.milliseconds(millisEach);
    options.warmupIterations(warmUp * items).warmupTime(time);
    options.measurementIterations(measured * items).measurementTime(time);
    List<IterationResult> iterations =
        new Runner(options.build())
            .runSingle().getBenchmarkResults().stream()
                .flatMap(fork -> fork.getIterationResults().stream())
                .toList();
    return new Measured(
        samples(iterations, one -> one.getPrimaryResult().getScore()),
        samples(iterations, Rounds::allocated));
  }

  private Samples samples(
      List<IterationResult> iterations, ToDoubleFunction<IterationResult> value) {
    return new Samples(iterations.stream().mapToDouble(value).toArray(), items);
  }

  private static double allocated(IterationResult iteration) {
    Result<?> bytes = iteration.getSecondaryResults().get("gc.alloc.rate.norm");
    return bytes == null ? 0 : bytes.getScore();
  }
}
