package io.plansim.internal.bench.speed;

import io.plansim.internal.input.Source;
import io.plansim.internal.simulate.Query;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One what-if point of the smallest query that needs each kind of decision. */
@State(Scope.Thread)
public class DecisionBenchmark {
  static final List<String> KINDS = List.of("join", "sort", "aggregate", "split");

  private static final List<String> SCRIPTS =
      List.of(
          "SELECT o.o_orderdate, c.c_name FROM orders AS o JOIN customer AS c ON o.o_custkey ="
              + " c.c_custkey",
          "SELECT o_comment, o_totalprice FROM orders ORDER BY o_totalprice",
          "SELECT o_custkey, SUM(o_totalprice) AS total FROM orders GROUP BY o_custkey",
          "SELECT o_comment FROM orders WHERE o_totalprice > 1000");

  @Param("yql")
  public String engine;

  private List<Points> points = List.of();
  private int turn = -1;

  @Setup(Level.Trial)
  public void prepare() {
    Query template = Tpch.queries(engine).get(0);
    points =
        SCRIPTS.stream()
            .map(sql -> new Points(template.withScript(Source.of("sql", sql))))
            .toList();
  }

  @Setup(Level.Iteration)
  public void nextKind() {
    turn = (turn + 1) % points.size();
  }

  @Benchmark
  public long point() {
    return points.get(turn).decideNext();
  }
}
