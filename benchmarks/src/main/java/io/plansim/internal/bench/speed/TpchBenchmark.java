package io.plansim.internal.bench.speed;

import io.plansim.internal.simulate.Query;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.text.PlanText;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The stages of plansim on each TPC-H query in turn. */
@State(Scope.Thread)
public class TpchBenchmark {
  @Param("yql")
  public String engine;

  private List<Query> queries = List.of();
  private List<Points> points = List.of();
  private int turn = -1;

  @Setup(Level.Trial)
  public void read() {
    queries = Tpch.queries(engine);
    points = queries.stream().map(Points::new).toList();
  }

  @Setup(Level.Iteration)
  public void nextQuery() {
    turn = (turn + 1) % queries.size();
  }

  @Benchmark
  public long point() {
    return points.get(turn).decideNext();
  }

  @Benchmark
  public Simulation prepare() {
    return Simulation.of(queries.get(turn));
  }

  @Benchmark
  public String explain() {
    return PlanText.render(queries.get(turn).explain());
  }
}
