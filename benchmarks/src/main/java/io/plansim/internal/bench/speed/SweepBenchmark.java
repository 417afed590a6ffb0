package io.plansim.internal.bench.speed;

import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.whatif.sweep.Diagram;
import io.plansim.internal.whatif.sweep.Range;
import io.plansim.internal.whatif.sweep.Sweep;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Searches over the prepared q9 in YQL. */
@State(Scope.Thread)
public class SweepBenchmark {
  private static final int SIDE = 1000;

  private final Simulation q9 = Simulation.of(Tpch.query("yql", Tpch.Q9));

  @Benchmark
  public Sweep sweep() {
    return Sweep.of(q9, Range.parse("yt.MapJoinLimit", q9));
  }

  @Benchmark
  public Diagram diagram() {
    Range x = Diagram.range("yt.MapJoinLimit", q9);
    Range y = Diagram.range("scale:part", q9);
    return Diagram.of(q9, x, y, SIDE, SIDE, q9.query().engine().facts().strategies());
  }
}
