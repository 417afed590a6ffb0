package io.plansim.internal.bench.speed;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plansim.internal.bench.speed.GrowthBenchmark.Dimension;
import io.plansim.internal.bench.speed.Rounds.Measured;
import io.plansim.internal.bench.tajo.RealPlannerTimes;
import io.plansim.internal.simulate.Engines;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.RunnerException;

/**
 * Measures plansim beside its peers, and prints Markdown tables. Usage: {@code Speed [PART...]}.
 */
public final class Speed {
  private enum Part {
    POINTS,
    EXPLAIN,
    SEARCH,
    DECISIONS,
    GROWTH,
    COLD,
    CHECK
  }

  private final PrintStream out = new PrintStream(System.out, true, UTF_8);
  private final List<String> engines =
      Engines.names().stream().filter(engine -> !Tpch.acceptedBy(engine).isEmpty()).toList();
  private @Nullable Samples duckDb;
  private @Nullable Figure realTajo;

  private Speed() {}

  public static void main(String[] args) throws IOException, InterruptedException, RunnerException {
    List<Part> parts =
        args.length == 0
            ? List.of(Part.values())
            : Arrays.stream(args).map(name -> Part.valueOf(name.toUpperCase(Locale.ROOT))).toList();
    Speed speed = new Speed();
    for (Part part : parts) {
      switch (part) {
        case POINTS -> speed.points();
        case EXPLAIN -> speed.explain();
        case SEARCH -> speed.search();
        case DECISIONS -> speed.decisions();
        case GROWTH -> speed.growth();
        case COLD -> speed.cold();
        case CHECK -> speed.check();
      }
    }
  }

  private void points() throws IOException, InterruptedException, RunnerException {
    Samples volcano =
        new Rounds(VolcanoBenchmark.class, "plan", Tpch.QUERIES).rounds(15, 5, 100).run().micros();
    header(
        "Engine",
        "Queries",
        "One point",
        "Allocated",
        "× DuckDB `EXPLAIN`",
        "× Volcano",
        "× real Tajo");
    for (String engine : engines) {
      List<Integer> queries = Tpch.acceptedBy(engine);
      Measured measured =
          new Rounds(TpchBenchmark.class, "point", queries.size()).engine(engine).run();
      Figure point = measured.micros().median();
      row(
          engine,
          Integer.toString(queries.size()),
          point.asTime(),
          bytes(measured),
          duckDb().median(queries).over(point).asRatio(),
          volcano.median(queries).over(point).asRatio(),
          againstTajo(engine, point));
    }
    out.println(
        "\nThe peers: DuckDB "
            + duckDb().median().asTime()
            + " ("
            + duckDb("explainAsJson").median().asTime()
            + " as JSON), Volcano "
            + volcano.median().asTime()
            + ", Tajo "
            + realTajo().asTime()
            + ".");
  }

  private void explain() throws IOException, InterruptedException, RunnerException {
    header(
        "Engine",
        "Prepare",
        "Allocated",
        "SQL to explanation",
        "× DuckDB `EXPLAIN`",
        "× real Tajo");
    for (String engine : engines) {
      List<Integer> queries = Tpch.acceptedBy(engine);
      Measured prepare = warm("prepare", engine, queries.size());
      Figure explain = warm("explain", engine, queries.size()).micros().median();
      row(
          engine,
          prepare.micros().median().asTime(),
          bytes(prepare),
          explain.asTime(),
          duckDb().median(queries).over(explain).asRatio(),
          againstTajo(engine, explain));
    }
  }

  /** The front ends are much code, and take long to compile. */
  private static Measured warm(String stage, String engine, int queries) throws RunnerException {
    return new Rounds(TpchBenchmark.class, stage, queries)
        .engine(engine)
        .rounds(400 / queries, 5, 60)
        .run();
  }

  private void search() throws RunnerException {
    header("On YQL q9", "Time", "In DuckDB `EXPLAIN`s of q9");
    for (String method : List.of("sweep", "diagram")) {
      Figure time =
          new Rounds(SweepBenchmark.class, method, 1).rounds(8, 5, 1000).run().micros().of(0);
      row(method, time.asTime(), time.over(duckDb().of(Tpch.Q9)).asRatio());
    }
  }

  private void decisions() throws RunnerException {
    List<String> titles = new ArrayList<>(List.of("Engine"));
    titles.addAll(DecisionBenchmark.KINDS);
    header(titles.toArray(String[]::new));
    for (String engine : engines) {
      int kinds = DecisionBenchmark.KINDS.size();
      Samples times =
          new Rounds(DecisionBenchmark.class, "point", kinds)
              .engine(engine)
              .rounds(5, 5, 100)
              .run()
              .micros();
      List<String> cells = new ArrayList<>(List.of(engine));
      for (int kind = 0; kind < kinds; kind++) {
        cells.add(times.of(kind).asTime());
      }
      row(cells.toArray(String[]::new));
    }
  }

  private void growth() throws RunnerException {
    header("Engine", "Grows", "From", "Time", "Time at ten times", "Ratio");
    for (String engine : List.of("yql", "tajo")) {
      Samples times =
          new Rounds(GrowthBenchmark.class, "explain", 2 * Dimension.values().length)
              .engine(engine)
              .rounds(10, 5, 250)
              .run()
              .micros();
      int item = 0;
      for (Dimension dimension : Dimension.values()) {
        Figure small = times.of(item++);
        Figure large = times.of(item++);
        row(
            engine,
            dimension.name().toLowerCase(Locale.ROOT),
            Integer.toString(dimension.small),
            small.asTime(),
            large.asTime(),
            large.over(small).asRatio());
      }
    }
  }

  private void cold() throws IOException, InterruptedException {
    header("Engine", "CPU, `./plansim`", "CPU, plain `java`", "Share", "Peak memory");
    for (String engine : Engines.names()) {
      ColdStart cold = ColdStart.of(Path.of("examples", engine + ".yaml"));
      row(
          engine,
          cold.launcherMicros().asTime(),
          cold.plainMicros().asTime(),
          cold.launcherMicros().over(cold.plainMicros()).asRatio(),
          cold.peakMegabytes() + " MB");
    }
  }

  private void check() throws RunnerException {
    Samples times = new Rounds(CheckBenchmark.class, "check", 2).rounds(2, 6, 1).run().micros();
    header("One thread", "Two threads", "Ratio");
    row(times.of(0).asTime(), times.of(1).asTime(), times.of(0).over(times.of(1)).asRatio());
  }

  private Samples duckDb() throws RunnerException {
    if (duckDb == null) {
      duckDb = duckDb("explain");
    }
    return duckDb;
  }

  private static Samples duckDb(String method) throws RunnerException {
    return new Rounds(DuckDbBenchmark.class, method, Tpch.QUERIES).rounds(2, 5, 100).run().micros();
  }

  private String againstTajo(String engine, Figure time) throws IOException, InterruptedException {
    return engine.equals("tajo") ? realTajo().over(time).asRatio() : "";
  }

  /** Its error is half the distance between the quartiles of the runs. */
  private Figure realTajo() throws IOException, InterruptedException {
    if (realTajo == null) {
      List<RealPlannerTimes.Timing> timings = RealPlannerTimes.measure(Tpch.queries("tajo"), 100);
      realTajo =
          new Figure(
              Figure.median(
                  timings.stream().mapToDouble(RealPlannerTimes.Timing::medianMicros).toArray()),
              Figure.median(
                  timings.stream()
                      .mapToDouble(one -> (one.upperMicros() - one.lowerMicros()) / 2)
                      .toArray()));
    }
    return realTajo;
  }

  private static String bytes(Measured measured) {
    return String.format(Locale.ROOT, "%,.0f B", measured.bytes().median().value());
  }

  private void header(String... titles) {
    out.println();
    row(titles);
    out.println("|---".repeat(titles.length) + "|");
  }

  private void row(String... cells) {
    out.println("| " + String.join(" | ", cells) + " |");
  }
}
