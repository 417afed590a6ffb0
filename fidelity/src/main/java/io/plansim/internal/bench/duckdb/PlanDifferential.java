package io.plansim.internal.bench.duckdb;

import static java.util.Objects.requireNonNull;

import io.plansim.internal.bench.Options;
import io.plansim.internal.bench.Tally;
import io.plansim.internal.bench.random.Dice;
import io.plansim.internal.catalog.CatalogWriter;
import io.plansim.internal.input.InputException;
import io.plansim.internal.json.Json;
import io.plansim.internal.scenario.Case;
import io.plansim.internal.scenario.ScenarioReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.duckdb.DuckDBDriver;

/**
 * Compares the plans of generated queries with those of any release of DuckDB, over Parquet files
 * and over its own tables. It runs no query, and leaves the recorded cases in its folder.
 */
public final class PlanDifferential {
  private static final String NAME = "generated";
  private static final long MOST_ROWS = 1_500_000;
  private static final int MOST_TABLES = 6;
  private static final int TABLES_OF_SEVERAL_FILES = 2;
  private static final int FILES = 3;

  private PlanDifferential() {}

  public static void main(String[] args) throws IOException, SQLException {
    Options options =
        Options.parse(
            "bench.duckdb.PlanDifferential",
            args,
            "--cases",
            "500",
            "--seed",
            "1",
            "--folder",
            "",
            "--driver",
            "");
    long seed = options.number("--seed");
    Path jar = options.path("--driver", "");
    Driver driver = jar.toString().isEmpty() ? new DuckDBDriver() : DuckDb.driverIn(jar);
    Path folder = options.path("--folder", "fidelity/target/duckdb-plans-" + seed);
    System.out.print(
        run(driver, new Dice(seed), options.number("--cases"), MOST_ROWS, folder).report());
  }

  static WorkerTally run(Driver driver, Dice dice, int count, long mostRows, Path folder)
      throws IOException, SQLException {
    List<GeneratedTable> tables = GeneratedTable.all(dice, mostRows);
    Map<String, DataSet> dataSets = write(tables, folder);
    List<String> catalogs = List.copyOf(dataSets.keySet());
    List<String> questions = new ArrayList<>();
    Map<String, Integer> tablesRead = new HashMap<>();
    for (int i = 0; i < count; i++) {
      boolean isShape = dice.chance(0.4);
      List<GeneratedTable> read =
          dice.shuffled(tables).subList(0, isShape ? 3 : dice.between(1, MOST_TABLES));
      tablesRead.put("g" + i, read.size());
      questions.add(
          Json.object()
              .put("id", "g" + i)
              .put("engine", "worker")
              .put("catalog", dice.pick(catalogs))
              .put(
                  "sql",
                  isShape ? GeneratedShapes.over(read, dice) : GeneratedQuery.over(read, dice))
              .set(
                  "settings",
                  Json.object()
                      .put("cpu_millicores", "4000")
                      .put("memory_bytes", Long.toString(1L << 60)))
              .toString());
    }
    Path cases = Files.write(folder.resolve("cases.jsonl"), questions);
    Files.write(cases, new Recorder(driver, dataSets).answers(cases));
    WorkerTally tally = new WorkerTally();
    for (Case recorded : Case.readAll(cases, new ScenarioReader())) {
      tally.compared(requireNonNull(tablesRead.get(recorded.id())), difference(recorded));
    }
    return tally;
  }

  private static String difference(Case recorded) {
    String heading = recorded.id() + " " + recorded.query().script().text() + "\n";
    try {
      return Tally.difference(heading, recorded.expect(), recorded.query().explain().facts());
    } catch (InputException refusal) {
      return heading + "  plansim refuses it: " + refusal.problem() + "\n";
    }
  }

  /** Writes each table twice: as Parquet, in one file or several, and into a database. */
  private static Map<String, DataSet> write(List<GeneratedTable> tables, Path folder)
      throws IOException, SQLException {
    Path data = Files.createDirectories(folder.resolve(NAME));
    Path database = data.resolve(NAME + ".duckdb");
    Files.deleteIfExists(database);
    try (DuckDb db = DuckDb.open()) {
      db.execute("SET threads = 1; ATTACH " + DuckDb.literal(database) + " AS data");
      for (GeneratedTable table : tables) {
        db.execute("CREATE TABLE data." + table.name() + " AS " + table.contents());
        if (tables.indexOf(table) >= TABLES_OF_SEVERAL_FILES) {
          db.export("FROM data." + table.name(), data, table.name());
          continue;
        }
        Path directory = Files.createDirectories(data.resolve(table.name()));
        for (int file = 0; file < FILES; file++) {
          // The first file is the smallest.
          String rows = "floor(sqrt(rowid / %d) * %d) = %d".formatted(table.rows(), FILES, file);
          db.export("FROM data." + table.name() + " WHERE " + rows, directory, "part" + file);
        }
      }
    }
    Map<String, DataSet> dataSets = new TreeMap<>();
    dataSets.put(
        "parquet.json", DataSet.ofFiles(data, tables.stream().map(GeneratedTable::name).toList()));
    dataSets.put("native.json", DataSet.ofDatabase(data, database));
    for (Map.Entry<String, DataSet> dataSet : dataSets.entrySet()) {
      Files.writeString(
          folder.resolve(dataSet.getKey()), CatalogWriter.json(dataSet.getValue().tables()));
    }
    return dataSets;
  }
}
