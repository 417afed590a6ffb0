package io.plansim.internal.bench.speed;

import io.plansim.internal.catalog.CatalogWriter;
import io.plansim.internal.check.CheckResult;
import io.plansim.internal.check.Checker;
import io.plansim.internal.document.DocumentWriter;
import io.plansim.internal.scenario.ScenarioReader;
import io.plansim.internal.settings.Assignment;
import io.plansim.internal.simulate.Engines;
import io.plansim.internal.simulate.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.Collectors;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Checks 10,000 scenario files against their snapshots, on one thread and on two in turn. */
@State(Scope.Thread)
public class CheckBenchmark {
  private static final int SCENARIOS = 10_000;
  private static final Path FOLDER = Path.of("benchmarks", "target", "speed", "check");

  private final List<Path> files = new ArrayList<>();
  private int threads = 2;

  /** The TPC-H queries of every engine, each file at a scale of its own. */
  @Setup(Level.Trial)
  public void write() throws IOException {
    Files.createDirectories(FOLDER);
    List<Query> queries = new ArrayList<>();
    for (String engine : Engines.names()) {
      List<Query> own = Tpch.queries(engine);
      Query first = own.get(0);
      Files.writeString(
          FOLDER.resolve(catalogOf(first)), CatalogWriter.json(first.sizes().catalog().tables()));
      queries.addAll(own);
    }
    for (int at = 0; at < SCENARIOS; at++) {
      Query query = queries.get(at % queries.size());
      Map<String, Object> scenario =
          Map.of(
              "engine",
              query.engine().name(),
              "catalog",
              catalogOf(query),
              "settings",
              query.assignments().stream()
                  .collect(Collectors.toMap(Assignment::name, set -> String.valueOf(set.value()))),
              "scale",
              1 + at / (double) SCENARIOS,
              "sql",
              query.script().text());
      files.add(Files.writeString(FOLDER.resolve(at + ".yaml"), DocumentWriter.yaml(scenario)));
    }
    List<Path> passing =
        checker(true).checkAll(files).stream()
            .filter(CheckResult::passed)
            .map(CheckResult::file)
            .toList();
    if (!passing.equals(files)) {
      throw new IllegalStateException("only " + passing.size() + " scenarios pass");
    }
  }

  /** CHYT joins only sorted tables, so the engines cannot share one. */
  private static String catalogOf(Query query) {
    return query.engine().name() + ".json";
  }

  @Setup(Level.Iteration)
  public void otherThreadCount() {
    threads = 3 - threads;
  }

  @Benchmark
  public List<CheckResult> check() throws InterruptedException, ExecutionException {
    // A parallel stream stays in the pool that starts it.
    ForkJoinPool pool = new ForkJoinPool(threads);
    try {
      return pool.submit(() -> checker(false).checkAll(files)).get();
    } finally {
      pool.shutdown();
    }
  }

  private static Checker checker(boolean update) {
    return new Checker(new ScenarioReader()::readIfScenario, update);
  }
}
