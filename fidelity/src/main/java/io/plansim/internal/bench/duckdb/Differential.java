package io.plansim.internal.bench.duckdb;

import io.plansim.internal.bench.Options;
import io.plansim.internal.bench.Tally;
import io.plansim.internal.bench.random.Dice;
import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.engine.Engine;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import io.plansim.internal.number.Units;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.simulate.Engines;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.simulate.Simulation;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Plans and runs generated queries in DuckDB, and compares every fact with plansim's. It exits with
 * 1 if fewer than 99% of those with one or two tables agree, or fewer than 90% of the rest.
 */
public final class Differential {
  private static final Engine WORKER = Engines.named("worker");
  private static final long MOST_ROWS = 3_000_000;
  private static final int MOST_TABLES = 6;
  private static final int SECONDS_FOR_A_QUERY = 2;
  private static final String MEMORY = "memory outcome";

  private final DuckDb db;
  private final Path folder;
  private final Catalog catalog;
  private final WorkerTally tally = new WorkerTally();

  /** What a query runs under; {@code planner} holds DuckDB's own settings. */
  private record Setup(Limits limits, Map<String, String> planner) {
    static Setup of(Dice dice) {
      Map<String, String> planner = new TreeMap<>();
      planner.put(
          "nested_loop_join_threshold", dice.chance(0.9) ? "5" : Long.toString(dice.size(1, 5000)));
      planner.put(
          "merge_join_threshold",
          dice.chance(0.9) ? "1000" : Long.toString(dice.size(10, 100_000)));
      planner.put("prefer_range_joins", Boolean.toString(dice.chance(0.05)));
      planner.put(
          "perfect_ht_threshold", Integer.toString(dice.chance(0.85) ? 12 : dice.between(0, 16)));
      planner.put(
          "late_materialization_max_rows",
          dice.chance(0.9) ? "50" : Long.toString(dice.size(1, 10_000)));
      long memory = dice.oneOf(48, 64, 128, 512, 2048, 2048) * Units.MIB;
      return new Setup(
          new Limits(dice.between(1, 2), memory, dice.chance(0.3) ? 0 : 8192 * Units.MIB), planner);
    }
  }

  private Differential(DuckDb db, Path folder, Catalog catalog) {
    this.db = db;
    this.folder = folder;
    this.catalog = catalog;
  }

  public static void main(String[] args) throws IOException, SQLException {
    Options options =
        Options.parse(
            "bench.duckdb.Differential", args, "--cases", "1000", "--seed", "1", "--folder", "");
    long seed = options.number("--seed");
    Path folder = options.path("--folder", "fidelity/target/duckdb-seed-" + seed);
    WorkerTally tally = run(seed, options.number("--cases"), MOST_ROWS, folder);
    System.out.print(tally.report());
    System.out.println("The tables and their catalog are in " + folder);
    System.exit(tally.meetsTargets() ? 0 : 1);
  }

  static WorkerTally run(long seed, int cases, long mostRows, Path folder)
      throws IOException, SQLException {
    Dice dice = new Dice(seed);
    List<GeneratedTable> tables = GeneratedTable.all(dice, mostRows);
    Catalog catalog = Warehouse.write(tables, folder);
    try (DuckDb db = DuckDb.open()) {
      for (GeneratedTable table : tables) {
        db.attach(folder, table.name());
      }
      Differential differential = new Differential(db, folder, catalog);
      for (int i = 0; i < cases; i++) {
        List<GeneratedTable> read =
            dice.shuffled(tables).subList(0, dice.chance(0.25) ? 2 : dice.between(1, MOST_TABLES));
        differential.compare(read, GeneratedQuery.over(read, dice), Setup.of(dice));
      }
      return differential.tally;
    }
  }

  private void compare(List<GeneratedTable> read, String sql, Setup setup) throws SQLException {
    String heading = sql + "\n  " + setup + "\n";
    Simulation simulation;
    try {
      // A memory error would hide the other facts, so those come from a run with memory to spare.
      simulation =
          Simulation.of(
              query(
                  sql,
                  new Setup(
                      new Limits(setup.limits().threads(), 1L << 60, 1L << 60), setup.planner())));
    } catch (InputException refusal) {
      tally.compared(read.size(), heading + "  plansim refuses it: " + refusal.problem() + "\n");
      return;
    }
    Map<String, Object> predicted = new LinkedHashMap<>(simulation.explain().facts());
    for (Map.Entry<String, String> setting : setup.planner().entrySet()) {
      db.execute("SET " + setting.getKey() + " = " + setting.getValue());
    }
    String printed;
    try {
      printed = db.explain(sql);
    } catch (SQLException failure) {
      tally.leftOut(
          "DuckDB cannot plan it: "
              + Objects.toString(failure.getMessage())
                  .lines()
                  .reduce((first, last) -> last)
                  .orElse(""));
      return;
    }
    Map<String, Object> real =
        new LinkedHashMap<>(
            WORKER.observedFacts(Source.of("plan", printed), Map.of(), simulation.tables()));
    if (!real.containsKey("build")) {
      throw new IllegalStateException("the tables of this plan cannot be told apart: " + sql);
    }
    compareMemory(sql, setup, read, predicted, real);
    tally.compared(read.size(), Tally.difference(heading, real, predicted));
  }

  private void compareMemory(
      String sql,
      Setup setup,
      List<GeneratedTable> read,
      Map<String, Object> predicted,
      Map<String, Object> real)
      throws SQLException {
    Plan plan = query(sql, setup).explain();
    if (plan.warnings().stream().anyMatch(warning -> warning.code().equals("near-limit"))) {
      tally.memory("not compared: within a factor of 2 of a limit");
      return;
    }
    String outcome = outcome(sql, setup, read);
    if (outcome.equals(Limits.STOPPED)) {
      tally.memory("not compared: stopped after " + SECONDS_FOR_A_QUERY + " s");
      return;
    }
    real.put(MEMORY, outcome);
    predicted.put(MEMORY, Limits.outcomeIn(plan.facts()));
    tally.memory("DuckDB " + outcome + ", plansim " + predicted.get(MEMORY));
  }

  private String outcome(String sql, Setup setup, List<GeneratedTable> read) throws SQLException {
    try (DuckDb fresh = DuckDb.open()) {
      for (GeneratedTable table : read) {
        fresh.attach(folder, table.name());
      }
      for (Map.Entry<String, String> setting : setup.planner().entrySet()) {
        fresh.execute("SET " + setting.getKey() + " = " + setting.getValue());
      }
      return setup.limits().run(fresh, sql, folder.resolve("spill"), SECONDS_FOR_A_QUERY).outcome();
    }
  }

  private Query query(String sql, Setup setup) {
    Query query = setup.limits().on(Query.of(WORKER, Source.of("query", sql), catalog));
    for (Map.Entry<String, String> setting : setup.planner().entrySet()) {
      query = query.set("duckdb." + setting.getKey(), setting.getValue());
    }
    return query;
  }
}
