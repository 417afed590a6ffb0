package io.plansim.internal.bench.speed;

import static java.util.stream.Collectors.joining;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.CatalogReader;
import io.plansim.internal.input.Source;
import io.plansim.internal.simulate.Engines;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.text.PlanText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * From the texts of catalog and script to the explanation, on a small input and one ten times it.
 */
@State(Scope.Thread)
public class GrowthBenchmark {
  /** What grows, with its smaller count. */
  enum Dimension {
    STATEMENTS(20),
    JOINS(5),
    COLUMNS(100),
    TABLES(1000);

    final int small;

    Dimension(int small) {
      this.small = small;
    }
  }

  private record Input(String catalog, String script) {}

  @Param("yql")
  public String engine;

  private final List<Input> inputs = new ArrayList<>();
  private int turn = -1;

  @Setup(Level.Trial)
  public void write() {
    for (Dimension dimension : Dimension.values()) {
      inputs.add(input(dimension, dimension.small));
      inputs.add(input(dimension, 10 * dimension.small));
    }
  }

  @Setup(Level.Iteration)
  public void nextInput() {
    turn = (turn + 1) % inputs.size();
  }

  @Benchmark
  public String explain() {
    Input input = inputs.get(turn);
    Catalog catalog = CatalogReader.read(Source.of("catalog.json", input.catalog()));
    return PlanText.render(
        Query.of(Engines.named(engine), Source.of("sql", input.script()), catalog).explain());
  }

  private static Input input(Dimension dimension, int count) {
    String join = " FROM t0 JOIN t1 ON t0.c0 = t1.c0";
    return switch (dimension) {
      case STATEMENTS ->
          new Input(
              catalog(2, 3),
              each(count, "\n", at -> "SELECT t0.c1" + join + " WHERE t1.c2 > " + at + ";"));
      case JOINS ->
          new Input(
              catalog(count + 1, 3),
              "SELECT t0.c1 FROM t0 "
                  + each(
                      count,
                      " ",
                      at -> "JOIN t%s ON t%s.c1 = t%s.c0".formatted(at + 1, at, at + 1)));
      case COLUMNS ->
          new Input(catalog(2, count), "SELECT " + each(count, ", ", at -> "t0.c" + at) + join);
      case TABLES -> new Input(catalog(count, 3), "SELECT t0.c1" + join);
    };
  }

  private static String catalog(int tables, int columns) {
    String schema =
        each(
            columns,
            ",",
            at -> "{\"name\":\"c" + at + "\",\"type\":\"int64\",\"distinct\":1000000}");
    String table = "{\"name\":\"t%s\",\"rows\":1000000,\"bytes\":%s,\"columns\":[%s]}";
    return "{\"tables\":["
        + each(tables, ",", at -> table.formatted(at, 8_000_000L * columns, schema))
        + "]}";
  }

  private static String each(int count, String separator, IntFunction<String> text) {
    return IntStream.range(0, count).mapToObj(text).collect(joining(separator));
  }
}
