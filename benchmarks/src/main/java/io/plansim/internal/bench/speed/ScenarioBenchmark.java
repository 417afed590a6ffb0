package io.plansim.internal.bench.speed;

import io.plansim.PreparedQuery;
import io.plansim.project.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The stages of plansim on a user's queries. Each call takes the next query. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(value = 2, jvmArgsAppend = "-XX:+UseSerialGC")
@Warmup(iterations = 8, time = 1)
@Measurement(iterations = 5, time = 1)
public class ScenarioBenchmark {
  @Param("examples")
  public String path;

  private Project project;
  private List<String> names = List.of();
  private List<PreparedQuery> queries = List.of();
  private List<Points> points = List.of();
  private int turn;

  @Setup
  public void read() {
    project = Project.read(Path.of(path));
    names = Jmh.plannable(project, skipped -> {});
    queries = names.stream().map(project::prepare).toList();
    points = queries.stream().map(Points::of).toList();
  }

  /** From the script's text to a query that is ready for points. */
  @Benchmark
  public PreparedQuery prepare() {
    return project.prepare(names.get(next()));
  }

  @Benchmark
  public long point() {
    return points.get(next()).decideNext();
  }

  @Benchmark
  public long cost() {
    return points.get(next()).costNext();
  }

  /** From a prepared query to the text of its plan. */
  @Benchmark
  public String explain() {
    return queries.get(next()).explain().text();
  }

  private int next() {
    turn = turn + 1 < names.size() ? turn + 1 : 0;
    return turn;
  }
}
