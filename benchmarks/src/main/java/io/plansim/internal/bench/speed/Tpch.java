package io.plansim.internal.bench.speed;

import io.plansim.internal.scenario.ScenarioReader;
import io.plansim.internal.simulate.Query;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The TPC-H queries of the scenario library, by their place from 0 to 21. */
final class Tpch {
  static final int QUERIES = 22;
  static final int Q9 = 8;
  static final Path LIBRARY = Path.of("scenarios", "library");
  static final Path CATALOG = Path.of("scenarios", "catalogs", "tpch-sf1.json");

  private static final ScenarioReader READER = new ScenarioReader();

  private Tpch() {}

  /** Those that the engine runs: a rejection would be timed as too quick a plan. */
  static List<Integer> acceptedBy(String engine) {
    return IntStream.range(0, QUERIES)
        .filter(
            place ->
                Files.exists(scenario(engine, place))
                    && query(engine, place).explain().refusal() == null)
        .boxed()
        .toList();
  }

  static List<Query> queries(String engine) {
    return acceptedBy(engine).stream().map(place -> query(engine, place)).toList();
  }

  static Query query(String engine, int place) {
    return READER.read(scenario(engine, place)).query();
  }

  static Path standardSql(int place) {
    return LIBRARY.resolve("tpch-sql").resolve(name(place) + ".sql");
  }

  private static Path scenario(String engine, int place) {
    return LIBRARY.resolve(engine).resolve("tpch").resolve(name(place) + ".yaml");
  }

  private static String name(int place) {
    return String.format(Locale.ROOT, "q%02d", place + 1);
  }
}
